import react from '@vitejs/plugin-react'
import { defineConfig } from 'vitest/config'

export default defineConfig({
  plugins: [react()],
  build: { chunkSizeWarningLimit: 2500 },
  // With globals, Testing Library unmounts after each test.
  test: { environment: 'happy-dom', globals: true },
})
