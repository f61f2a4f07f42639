/** Edits are saved in order, one by one. One that fails stays in the queue, so nothing decided is lost. */
import { create } from 'zustand'
import type { Input } from '../../shared/contract/index.ts'
import { Failure, messageOf } from '../../shared/failure.ts'
import { call } from '../api.ts'
import { refreshWorklistSoon } from '../worklist/worklist.ts'

type Save = Input<'cases.saveWork'>

export const useSaving = create<{ waiting: Save[]; problem?: string }>(() => ({ waiting: [] }))

let flushing = Promise.resolve()

async function sendWaiting(): Promise<void> {
  const sent = useSaving.getState().waiting
  const last = sent.at(-1)
  if (!last) return
  // After a failure only the newest work is sent, since it holds the rest and may be the undoing of what failed.
  const saves = useSaving.getState().problem
    ? [
        {
          ...last,
          action: sent
            .map(({ action }) => action)
            .join('; ')
            .slice(-5000),
        },
      ]
    : sent
  try {
    for (const save of saves) await call('cases.saveWork', save)
    useSaving.setState(({ waiting }) => ({ waiting: waiting.slice(sent.length), problem: undefined }))
    refreshWorklistSoon()
  } catch (error) {
    useSaving.setState({ problem: messageOf(error) })
  }
}

export function flush(): Promise<void> {
  flushing = flushing.then(sendWaiting)
  return flushing
}

export function save(edit: Save): Promise<void> {
  useSaving.setState(({ waiting }) => ({ waiting: [...waiting, edit] }))
  return flush()
}

/** For what must not go ahead over unsaved work: leaving the case, signing it, running an engine. */
export async function requireSaved(): Promise<void> {
  await flush()
  const { problem } = useSaving.getState()
  if (problem) throw new Failure(`Your last changes are not saved yet. ${problem}`)
}
