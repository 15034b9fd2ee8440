import react from '@vitejs/plugin-react'
import { defineConfig } from 'vite'
import { alias } from '../scripts/entries.mjs'

export default defineConfig({
  root: import.meta.dirname,
  // The built site works from any folder of any host.
  base: './',
  plugins: [react()],
  resolve: { alias },
  build: { chunkSizeWarningLimit: 2500 },
})
