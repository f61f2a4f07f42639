import { existsSync } from 'node:fs'
import { fileURLToPath } from 'node:url'

/** A path among the official files beside the checkout, or undefined in a clone that has none. */
export function officialFiles(path) {
  const full = fileURLToPath(new URL(`../../../shared/reference/${path}`, import.meta.url))
  return existsSync(full) ? full : undefined
}
