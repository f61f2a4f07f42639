/** The utility process for slow work on untrusted input: engines and file readers. It never has the store's key. */

import type { CodingResult, EngineName, Note, Step } from '../../shared/coding.ts'
import type { EngineOptions } from '../../shared/model.ts'
import type { Answer, Question } from '../agent/ask.ts'
import { runEngine } from '../engines/run-engine.ts'
import type { NoteRow } from '../note/read-notes.ts'
import { bookFor } from '../reference/releases.ts'
import { connectToMain } from './channel.ts'
import { evaluationWork } from './evaluation-work.ts'
import { modelWork } from './model-work.ts'

export interface EngineHost {
  step(runId: string, step: Step): void
}

const ROWS_PER_READ = 50

const stoppers = new Map<string, AbortController>()
const readers = new Map<string, AsyncGenerator<NoteRow>>()

function stoppable<Result>(id: string, work: (signal: AbortSignal) => Promise<Result>): Promise<Result> {
  const stopper = new AbortController()
  stoppers.set(id, stopper)
  return work(stopper.signal).finally(() => stoppers.delete(id))
}

const api = {
  ...evaluationWork,
  ...modelWork,

  run(runId: string, engine: EngineName, note: Note, options: EngineOptions): Promise<CodingResult> {
    const onStep = (step: Step) => void host.step.asEvent(runId, step)
    return stoppable(runId, (signal) => runEngine(engine, note, { ...options, signal, onStep }))
  },

  ask: (runId: string, note: Note, options: EngineOptions, question: Question): Promise<Answer> =>
    stoppable(runId, async (signal) => {
      const { askAboutCode } = await import('../agent/ask.ts')
      return askAboutCode({ note, book: bookFor(note.dischargeDate), options, signal, onStep: () => {} }, question)
    }),

  async stop(runId: string): Promise<void> {
    stoppers.get(runId)?.abort()
  },

  /** The next rows of a file, so that a large batch is never held whole. None means that the file is done. */
  async readNotes(readId: string, path: string): Promise<NoteRow[]> {
    const reader = readers.get(readId) ?? (await import('../note/read-notes.ts')).readNotes(path)
    readers.set(readId, reader)
    const rows: NoteRow[] = []
    while (rows.length < ROWS_PER_READ) {
      const { done, value } = await reader.next()
      if (done) break
      rows.push(value)
    }
    if (!rows.length) readers.delete(readId)
    return rows
  },
}
export type EngineApi = typeof api

const host = connectToMain<EngineHost>(api)
