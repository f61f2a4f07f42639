import { call } from '../api.ts'
import { useSettings } from '../settings/settings.ts'
import { enterSession } from '../shell/session.ts'
import { usePrivacy } from './status.ts'

const INPUT_EVENTS = ['keydown', 'pointerdown', 'pointermove', 'wheel'] as const
const CHECK_EVERY_MS = 1000

export async function lock(): Promise<void> {
  // A field that is being typed in commits when it loses focus.
  if (document.activeElement instanceof HTMLElement) document.activeElement.blur()
  await enterSession(await call('session.lock'))
}

/** By the clock and not by a timer, which stands still while the computer sleeps. */
export function lockWhenIdle(): () => void {
  let lastInput = Date.now()
  function lockIfIdle(): void {
    const { hasPassphrase, idleLockMinutes = useSettings.getState().idleLockMinutes } = usePrivacy.getState()
    if (hasPassphrase && idleLockMinutes && Date.now() - lastInput >= idleLockMinutes * 60_000) void lock()
  }
  function noteInput(): void {
    lockIfIdle()
    lastInput = Date.now()
  }
  const listening = new AbortController()
  for (const name of INPUT_EVENTS)
    addEventListener(name, noteInput, { capture: true, passive: true, signal: listening.signal })
  const timer = setInterval(lockIfIdle, CHECK_EVERY_MS)
  return () => {
    listening.abort()
    clearInterval(timer)
  }
}
