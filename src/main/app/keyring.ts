import { safeStorage } from 'electron'

/** Linux's `basic_text` encrypts with a password that is the same everywhere, so it counts as no keyring. */
const hasKeyring = (): boolean =>
  safeStorage.isEncryptionAvailable() &&
  (process.platform !== 'linux' || safeStorage.getSelectedStorageBackend() !== 'basic_text')

export const keyringWrap = async (secret: string): Promise<string | null> =>
  hasKeyring() ? safeStorage.encryptString(secret).toString('base64') : null

export async function keyringUnwrap(wrapped: string): Promise<string | null> {
  try {
    return hasKeyring() ? safeStorage.decryptString(Buffer.from(wrapped, 'base64')) : null
  } catch {
    return null
  }
}
