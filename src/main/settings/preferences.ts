import { join } from 'node:path'
import { type Preferences, preferencesSchema } from '../../shared/contract/settings.ts'
import { dataFolder } from './folders.ts'
import { readJsonFile, writeJsonFile } from './json-file.ts'

/** Also what a damaged file falls back to, so they must send nothing anywhere. */
const DEFAULTS: Preferences = {
  engine: 'offline',
  provider: 'anthropic',
  model: '',
  baseUrl: '',
  allowedHosts: [],
  exportFormat: 'text',
  markExemptOnPaper: false,
  theme: 'system',
  zoom: 1,
  layouts: {},
}

const path = (): string => join(dataFolder(), 'preferences.json')

export const readPreferences = (): Preferences => ({
  ...DEFAULTS,
  ...readJsonFile(path(), preferencesSchema.partial()),
})

export function changePreferences(changes: Partial<Preferences>): Preferences {
  const preferences = preferencesSchema.parse({ ...readPreferences(), ...changes })
  writeJsonFile(path(), preferences)
  return preferences
}
