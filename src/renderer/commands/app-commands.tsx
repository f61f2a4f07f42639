import { changeSettings, useSettings, ZOOM_STEPS } from '../settings/settings.ts'
import { showSettings } from '../settings/settings-dialog.tsx'
import type { Command } from './command.ts'

function zoomBy(steps: number): Promise<void> {
  const { zoom } = useSettings.getState()
  return changeSettings({ zoom: ZOOM_STEPS[ZOOM_STEPS.indexOf(zoom) + steps] ?? zoom })
}

const switchTheme = (): Promise<void> =>
  changeSettings({ theme: matchMedia('(prefers-color-scheme: dark)').matches ? 'light' : 'dark' })

export const appCommands = {
  settings: { title: 'Settings', menu: 'File', keys: ['$mod+,'], run: () => showSettings() },
  zoomIn: { title: 'Zoom in', menu: 'View', keys: ['$mod+=', '$mod+Shift+Equal'], run: () => zoomBy(1) },
  zoomOut: { title: 'Zoom out', menu: 'View', keys: ['$mod+-'], run: () => zoomBy(-1) },
  actualSize: { title: 'Actual size', menu: 'View', keys: ['$mod+0'], run: () => changeSettings({ zoom: 1 }) },
  theme: { title: 'Switch light and dark', menu: 'View', keys: ['$mod+Shift+L'], run: switchTheme },
} satisfies Record<string, Command>
