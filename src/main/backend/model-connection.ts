import { type EngineName, usesModel } from '../../shared/coding.ts'
import type { Preferences } from '../../shared/contract/settings.ts'
import { Failure } from '../../shared/failure.ts'
import type { EngineOptions, Provider } from '../../shared/model.ts'
import { apiKeyFor } from '../cases/api-keys.ts'
import type { Store } from '../cases/store.ts'
import { readPreferences } from '../settings/preferences.ts'

const OWN_ADDRESSES: Record<Provider, string> = {
  anthropic: 'https://api.anthropic.com',
  openai: 'https://api.openai.com/v1',
  azure: '',
}

export function destinationOf({ provider, baseUrl }: Preferences): { address: string; host: string; remote: boolean } {
  const address = baseUrl || OWN_ADDRESSES[provider]
  const url = URL.parse(address)
  if (!url || !/^https?:$/.test(url.protocol)) throw new Failure('Enter the address in full, starting with https://.')
  const remote = !/^(localhost|127(\.\d+){3}|\[::1\])$/.test(url.hostname)
  if (remote && url.protocol === 'http:') throw new Failure('Plain http:// is only for this computer. Use https://.')
  return { address, host: url.host, remote }
}

/** The only source of a model connection in the window, so that nothing reaches a host that is not turned on. */
export function engineOptions(store: Store, engine: EngineName): EngineOptions {
  if (!usesModel(engine)) return {}
  const preferences = readPreferences()
  const { provider, model, allowedHosts } = preferences
  const { address, host, remote } = destinationOf(preferences)
  const apiKey = apiKeyFor(store, host)
  if (remote && !allowedHosts.includes(host))
    throw new Failure(`Sending notes to ${host} is turned off. Turn it on in Settings, or use the offline engine.`)
  if (remote && !apiKey) throw new Failure(`There is no API key for ${host}. Add one in Settings.`)
  if (!model) throw new Failure('No model is chosen. Name one in Settings.')
  return { connection: { provider, model, baseUrl: address, apiKey } }
}
