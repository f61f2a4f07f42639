import type { Handlers } from '../../../shared/contract/request.ts'
import type { Settings, settingsContract } from '../../../shared/contract/settings.ts'
import { Failure } from '../../../shared/failure.ts'
import { destinationOf } from '../../../shared/model.ts'
import { apiKeyFor, setApiKey } from '../../cases/api-keys.ts'
import { permittedDestination } from '../../settings/admin-policy.ts'
import { changePreferences, readPreferences } from '../../settings/preferences.ts'
import type { Context } from '../context.ts'

export function settingsHandlers({ host, session }: Context): Handlers<typeof settingsContract> {
  function settings(): Settings {
    const { store } = session
    const preferences = readPreferences()
    try {
      const destination = permittedDestination(preferences)
      return { ...preferences, destination, hasKey: apiKeyFor(store, destination.host) !== undefined }
    } catch (error) {
      if (!(error instanceof Failure)) throw error
      return { ...preferences, destination: { problem: error.message }, hasKey: false }
    }
  }

  return {
    'settings.get': settings,
    'settings.change': async (changes) => {
      const { theme, zoom } = changePreferences(changes)
      await host.applyAppearance({ theme, zoom })
      return settings()
    },
    'settings.setKey': ({ key }) => {
      setApiKey(session.store, destinationOf(readPreferences()).host, key)
      return settings()
    },
  }
}
