import { z } from 'zod'
import { caseRef } from '../case-schema.ts'
import { ENGINE_NAMES, type EngineName, type Step } from '../coding.ts'
import { request } from './request.ts'

export interface LiveRun {
  engine: EngineName
  /** Milliseconds since the epoch. */
  startedAt: number
  steps: Step[]
}

export const runsContract = {
  'runs.start': request(caseRef.extend({ engine: z.enum(ENGINE_NAMES).optional() })).returns(),
  'runs.stop': request(caseRef).returns(),
  'runs.cancelBatch': request(z.void()).returns(),
}

export interface RunEvents {
  'runs.started': { caseId: string; run: LiveRun }
  'runs.step': { caseId: string; step: Step }
  'runs.ended': { caseId: string; problem?: string }
  /** The background coding of imported cases; null once it is over. */
  'runs.batch': { done: number; total: number } | null
}
