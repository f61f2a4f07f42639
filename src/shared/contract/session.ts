import { z } from 'zod'
import { request } from './request.ts'

export const MIN_PASSPHRASE_LENGTH = 12

export type Session =
  | { state: 'open'; saving: boolean; coder: string }
  /** There is no keyring: a passphrase must be chosen, or the one chosen before must be given. */
  | { state: 'choose-passphrase' | 'locked' }
  | { state: 'unreadable'; problem: string }

const menuItem = z.object({ id: z.string(), title: z.string(), menu: z.string(), shortcut: z.string().optional() })
export type MenuItem = z.infer<typeof menuItem>

export const sessionContract = {
  'session.start': request(z.void()).returns<Session>(),
  'session.unlock': request(z.object({ passphrase: z.string().max(1000) })).returns<Session>(),
  'session.workWithoutSaving': request(z.void()).returns<Session>(),
  'session.setMenu': request(z.array(menuItem).max(500)).returns(),
}

export interface SessionEvents {
  /** The store's process ended, so the session must be started again. */
  'session.lost': undefined
  'session.menuChosen': { id: string }
}
