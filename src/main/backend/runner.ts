import { randomUUID } from 'node:crypto'
import type { Run } from '../../shared/case.ts'
import type { CodingResult, EngineName, ProposedCode, Step } from '../../shared/coding.ts'
import type { LiveRun } from '../../shared/contract/runs.ts'
import { Failure, messageOf } from '../../shared/failure.ts'
import { type CaseNote, joinDocuments } from '../cases/case-note.ts'
import { getUnsignedCase, saveRun } from '../cases/cases.ts'
import { failedResult } from '../engines/run-engine.ts'
import { readPreferences } from '../settings/preferences.ts'
import type { Host } from './host.ts'
import { engineOptions } from './model-connection.ts'
import type { StoreSession } from './store-session.ts'

interface ActiveRun extends LiveRun {
  id: string
  caseId: string
  note: CaseNote
  preview: ProposedCode[]
}

/** Runs engines on cases: at once for the case on screen, and one at a time for imported ones. */
export class Runner {
  readonly #host: Host
  readonly #session: StoreSession
  readonly #active = new Map<string, ActiveRun>()
  readonly #waiting = new Set<string>()
  #batch?: { done: number; caseId?: string }

  constructor(host: Host, session: StoreSession) {
    this.#host = host
    this.#session = session
  }

  refuseIfRunning(caseId: string): void {
    if (this.#active.has(caseId)) throw new Failure('An engine is still reading this case. Wait for it, or stop it.')
  }

  /** Resolves when the run is over. Its faults are saved with the case or told to the window, never thrown. */
  async run(caseId: string, engine = readPreferences().engine): Promise<void> {
    if (this.#active.has(caseId)) return
    this.#waiting.delete(caseId)
    let problem: string | undefined
    try {
      await this.#runAndSave(caseId, engine)
    } catch (error) {
      problem = messageOf(error)
    }
    this.#active.delete(caseId)
    void this.#host.emit('runs.ended', { caseId, problem })
  }

  async #runAndSave(caseId: string, engine: EngineName): Promise<void> {
    const { store } = this.#session
    const { documents, work } = getUnsignedCase(store, caseId)
    const note = joinDocuments(documents)
    const run: ActiveRun = { id: randomUUID(), caseId, engine, startedAt: Date.now(), note, steps: [], preview: [] }
    this.#active.set(caseId, run)
    this.#announce(run)
    const { setting, sex, age, dischargeDate } = work.encounter
    const input = { text: note.text, setting, sex, age, dischargeDate }
    const result = await Promise.try(() =>
      this.#host.engine('run', run.id, engine, input, engineOptions(store, engine)),
    ).catch((error) => failedResult(engine, error))
    const keepsPreview = result.status !== 'complete' && !result.codes.length && run.preview.length > 0
    this.#save(run, keepsPreview ? { ...result, status: 'partial', codes: run.preview } : result)
  }

  #announce({ caseId, engine, startedAt, steps }: ActiveRun): void {
    void this.#host.emit('runs.started', { caseId, run: { engine, startedAt, steps } })
  }

  #save({ id, caseId, note, steps }: ActiveRun, { findings: _, codes, mentions = [], ...result }: CodingResult): void {
    const saved: Run = {
      ...result,
      id,
      at: new Date().toISOString(),
      codes: note.suggestions(codes),
      mentions: note.mentions(mentions),
      trajectory: steps,
    }
    saveRun(this.#session.store, caseId, saved)
    void this.#host.emit('cases.changed', { id: caseId })
  }

  step(runId: string, step: Step): void {
    const run = this.#active.values().find(({ id }) => id === runId)
    if (!run) return
    if (step.kind === 'preview') {
      run.preview = step.codes
      const unfinished = failedResult(run.engine, 'The run did not finish. These are its first suggestions.')
      this.#save(run, { ...unfinished, status: 'partial', codes: step.codes })
    } else {
      run.steps.push(step)
      void this.#host.emit('runs.step', { caseId: run.caseId, step })
    }
  }

  /** The case on screen does not wait its turn, and a window that was reloaded learns of a run under way. */
  bringForward(caseId: string): void {
    const run = this.#active.get(caseId)
    if (run) this.#announce(run)
    else if (this.#waiting.has(caseId)) void this.run(caseId)
  }

  async stop(caseId: string): Promise<void> {
    const run = this.#active.get(caseId)
    if (run) await this.#host.engine('stop', run.id)
  }

  enqueue(caseIds: string[]): void {
    for (const caseId of caseIds) this.#waiting.add(caseId)
    if (!this.#batch) void this.#drain()
  }

  async #drain(): Promise<void> {
    const batch: { done: number; caseId?: string } = { done: 0 }
    this.#batch = batch
    // A Set's iterator sees what is added and skips what is removed while it runs.
    for (const caseId of this.#waiting) {
      batch.caseId = caseId
      void this.#host.emit('runs.batch', { done: batch.done, total: batch.done + this.#waiting.size })
      await this.run(caseId)
      batch.done++
    }
    this.#batch = undefined
    void this.#host.emit('runs.batch', null)
  }

  async cancelBatch(): Promise<void> {
    this.#waiting.clear()
    if (this.#batch?.caseId) await this.stop(this.#batch.caseId)
  }
}
