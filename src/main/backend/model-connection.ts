import { type EngineName, usesModel } from '../../shared/coding.ts'
import { Failure } from '../../shared/failure.ts'
import type { EngineOptions } from '../../shared/model.ts'
import { apiKeyFor } from '../cases/api-keys.ts'
import type { Store } from '../cases/store.ts'
import { permittedDestination } from '../settings/admin-policy.ts'
import { readPreferences } from '../settings/preferences.ts'

/** The only source of a model connection in the window, so that nothing reaches a host that is not turned on. */
export function engineOptions(store: Store, engine: EngineName): EngineOptions {
  if (!usesModel(engine)) return {}
  const { provider, model, baseUrl, allowedHosts } = readPreferences()
  const connection = { provider, model, baseUrl }
  const { host, remote } = permittedDestination(connection)
  if (remote && !allowedHosts.includes(host))
    throw new Failure(`Sending notes to ${host} is turned off. Turn it on in Settings, or use the offline coder.`)
  return { connection: { ...connection, approvedHost: host, apiKey: apiKeyFor(store, host) } }
}
