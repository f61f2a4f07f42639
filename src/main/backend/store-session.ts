import type { Session } from '../../shared/contract/session.ts'
import { Failure, messageOf } from '../../shared/failure.ts'
import { coderName } from '../cases/audit.ts'
import { Store } from '../cases/store.ts'
import {
  newKey,
  readWrappedKey,
  storePath,
  unwrapWithPassphrase,
  wrapWithPassphrase,
  writeWrappedKey,
} from '../cases/store-key.ts'
import type { Host } from './host.ts'

/** Opens the store by keyring, by passphrase or in memory. There is no unencrypted way. */
export class StoreSession {
  readonly #host: Host
  #opened?: { store: Store; session: Session }

  constructor(host: Host) {
    this.#host = host
  }

  get store(): Store {
    if (!this.#opened) throw new Failure('The cases are locked. Unlock them first.')
    return this.#opened.store
  }

  #open(key?: string): Session {
    this.#opened ??= {
      store: new Store(key === undefined ? undefined : { path: storePath(), key }),
      session: { state: 'open', saving: key !== undefined, coder: coderName() },
    }
    return this.#opened.session
  }

  async #openWithKeyring(): Promise<Session> {
    const wrapped = readWrappedKey()
    if (wrapped?.by === 'passphrase') return { state: 'locked' }
    if (wrapped) {
      const key = await this.#host.keyringUnwrap(wrapped.key)
      if (key) return this.#open(key)
      throw new Failure("The system's keyring did not release the key to the saved cases. Unlock it and try again.")
    }
    const key = newKey()
    const inKeyring = await this.#host.keyringWrap(key)
    if (!inKeyring) return { state: 'choose-passphrase' }
    writeWrappedKey({ by: 'keyring', key: inKeyring })
    return this.#open(key)
  }

  async start(): Promise<Session> {
    try {
      return this.#opened?.session ?? (await this.#openWithKeyring())
    } catch (error) {
      return { state: 'unreadable', problem: messageOf(error) }
    }
  }

  unlock(passphrase: string): Session {
    const wrapped = readWrappedKey()
    if (wrapped?.by === 'keyring') throw new Failure("These cases are unlocked by the system's keyring.")
    if (wrapped) return this.#open(unwrapWithPassphrase(wrapped, passphrase))
    const key = newKey()
    writeWrappedKey(wrapWithPassphrase(key, passphrase))
    return this.#open(key)
  }

  workWithoutSaving(): Session {
    return this.#open()
  }
}
