/** Keys lie in the encrypted store, each under its host, so that a changed address never gets another host's key. */
import type { Store } from './store.ts'

export const apiKeyFor = (store: Store, host: string): string | undefined =>
  store.all<{ key: string }>('SELECT key FROM api_keys WHERE host = ?', host)[0]?.key

export function setApiKey(store: Store, host: string, key: string): void {
  if (key) store.run('INSERT OR REPLACE INTO api_keys VALUES (?, ?)', host, key)
  else store.run('DELETE FROM api_keys WHERE host = ?', host)
}
