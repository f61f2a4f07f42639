import type { Events } from '../../shared/contract/index.ts'
import type { MenuItem } from '../../shared/contract/session.ts'
import type { Preferences } from '../../shared/contract/settings.ts'
import type { EngineApi } from './engine-process.ts'
import type { ReleaseApi } from './release-process.ts'

/** What the backend asks of the main process: all that needs Electron. */
export interface Host {
  emit<Name extends keyof Events>(name: Name, payload: Events[Name]): Promise<void>
  /** Calls the engine process, which starts on first use and again after a crash. */
  engine<Name extends keyof EngineApi>(name: Name, ...input: Parameters<EngineApi[Name]>): ReturnType<EngineApi[Name]>
  /** Calls the release process, which lives only while it has work. */
  releases<Name extends keyof ReleaseApi>(
    name: Name,
    ...input: Parameters<ReleaseApi[Name]>
  ): ReturnType<ReleaseApi[Name]>
  /** Null where there is no real keyring. */
  keyringWrap(secret: string): Promise<string | null>
  /** Null when the keyring is gone or is not the one that wrapped it. */
  keyringUnwrap(wrapped: string): Promise<string | null>
  chooseFiles(options: { title: string; many: boolean; folder?: boolean }): Promise<string[]>
  chooseSavePath(suggestedName: string): Promise<string | null>
  copyText(text: string): Promise<void>
  setMenu(items: MenuItem[]): Promise<void>
  applyAppearance(appearance: Pick<Preferences, 'theme' | 'zoom'>): Promise<void>
}
