import type { StorybookConfig } from '@storybook/react-vite'

const config: StorybookConfig = {
  stories: ['../stories/*.stories.tsx'],
  addons: ['@storybook/addon-docs'],
  framework: { name: '@storybook/react-vite', options: { builder: { viteConfigPath: '.storybook/vite.config.ts' } } },
  core: { disableTelemetry: true, disableWhatsNewNotifications: true },
  // A story opened by itself would otherwise ask for a favicon that is not there.
  previewHead: (head) => `${head}<link rel="icon" href="data:," />`,
  typescript: { reactDocgen: false },
}

export default config
