import type { EngineName } from '../../shared/coding.ts'
import type { Engine } from '../offline/engine.ts'

/** Each engine loads on first use, so that the offline one never waits for a provider's SDK. */
export const ENGINES: Partial<Record<EngineName, () => Promise<Engine>>> = {
  offline: async () => (await import('../offline/offline-engine.ts')).offlineEngine,
}
