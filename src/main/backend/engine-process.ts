/** The utility process for slow work on untrusted input: engines and file readers. It never has the store's key. */
import type { CodingResult, EngineName, Note, Step } from '../../shared/coding.ts'
import type { EngineOptions } from '../../shared/model.ts'
import { runEngine } from '../engines/run-engine.ts'
import type { NoteRow } from '../note/read-notes.ts'
import { openRelease } from '../reference/releases.ts'
import { connectToMain } from './channel.ts'
import { evaluationWork } from './evaluation-work.ts'

export interface EngineHost {
  step(runId: string, step: Step): void
}

const ROWS_PER_READ = 50

const stoppers = new Map<string, AbortController>()
const readers = new Map<string, AsyncGenerator<NoteRow>>()

const api = {
  ...evaluationWork,

  async run(runId: string, engine: EngineName, note: Note, options: EngineOptions): Promise<CodingResult> {
    const stopper = new AbortController()
    stoppers.set(runId, stopper)
    const onStep = (step: Step) => void host.step.asEvent(runId, step)
    const result = await runEngine(engine, note, { ...options, signal: stopper.signal, onStep })
    stoppers.delete(runId)
    return result
  },

  async stop(runId: string): Promise<void> {
    stoppers.get(runId)?.abort()
  },

  /** Leaves a release's search index on disk. The first time takes seconds, which the store's process cannot spare. */
  async prepareSearch(releaseId: string): Promise<void> {
    const { prepareSearch } = await import('../reference/search.ts')
    prepareSearch(openRelease(releaseId))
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
