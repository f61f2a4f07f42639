import { z } from 'zod'
import { ENGINE_NAMES } from '../coding.ts'
import type { Report } from '../evaluation/report.ts'
import {
  ABLATIONS,
  type Attempt,
  type GoldNote,
  MAX_CONCURRENCY,
  MAX_SEED,
  type Progress,
  STUDY_FILES,
} from '../evaluation/study.ts'
import { request } from './request.ts'

const evaluationRef = z.object({ id: z.uuid() })

const plan = z.object({
  /** Which of the files chosen so far to use. Without `gold`, the notes are the signed cases. */
  files: z.array(z.enum(STUDY_FILES)),
  arms: z
    .array(z.object({ engine: z.enum(ENGINE_NAMES), ablations: z.array(z.enum(ABLATIONS)) }))
    .min(1)
    .max(20),
  perBin: z.int().min(1).optional(),
  multiStepOnly: z.boolean(),
  paper: z.boolean(),
  seed: z.int().min(0).max(MAX_SEED),
  concurrency: z.int().min(1).max(MAX_CONCURRENCY),
})

export interface EvaluationSummary {
  id: string
  createdAt: string
  source: string
  notes: number
  arms: string[]
  state: 'running' | 'stopped' | 'finished'
  progress: Pick<Progress, 'done' | 'total'>
  /** Why it stopped, or why some of its notes failed. */
  problem?: string
}

export const evaluationsContract = {
  'evaluations.list': request(z.void()).returns<EvaluationSummary[]>(),
  /** Returns the file's name. Its path stays in the backend, so the page can reach only what the user picked. */
  'evaluations.chooseFile': request(z.object({ role: z.enum(STUDY_FILES) })).returns<string | null>(),
  /** Reads the notes, starts the run and returns its id. */
  'evaluations.start': request(plan).returns<string>(),
  /** Goes on with a stopped run, or codes again the notes that a finished one failed on. */
  'evaluations.resume': request(evaluationRef).returns(),
  'evaluations.cancel': request(evaluationRef).returns(),
  'evaluations.delete': request(evaluationRef).returns(),
  'evaluations.report': request(evaluationRef).returns<Report>(),
  'evaluations.note': request(evaluationRef.extend({ arm: z.string(), noteId: z.string() })).returns<{
    gold: GoldNote
    attempt?: Attempt
  }>(),
  /** Returns whether a file was written. */
  'evaluations.save': request(evaluationRef.extend({ format: z.enum(['html', 'json']) })).returns<boolean>(),
}

export interface EvaluationEvents {
  'evaluations.changed': EvaluationSummary
}
