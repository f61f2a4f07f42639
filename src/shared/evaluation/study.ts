/** What an evaluation starts from: notes with their right codes, and the engines to try on them. */
import type { CodingResult, EngineName, Note, Poa, Step } from '../coding.ts'

export interface GoldCode {
  code: string
  poa?: Poa
  /** Passages of the note that support the code. */
  evidence: string[]
}

export interface GoldNote {
  id: string
  note: Note
  principal?: string
  codes: GoldCode[]
  /** Judgement calls, which count neither for nor against an engine. */
  optional: string[]
}

export const ABLATIONS = ['no-priming', 'no-sequencing'] as const
type Ablation = (typeof ABLATIONS)[number]

/** One engine with its switches. Every arm of a study codes the same notes. */
export interface Arm {
  engine: EngineName
  ablations: Ablation[]
  model?: string
}

export const armName = ({ engine, ablations, model }: Arm): string =>
  [engine, ...ablations].join(':') + (model ? `@${model}` : '')

/** One arm's coding of one note. */
export interface Attempt {
  result: Pick<CodingResult, 'status' | 'error' | 'principal' | 'codes'> & Partial<Pick<CodingResult, 'usage'>>
  steps: Step[]
}

export interface Progress {
  done: number
  total: number
  /** How many of those done came from an earlier run. */
  reused: number
}

/** The gold notes, MIMIC-IV's diagnoses for them, and the three sources of rarity. */
export const STUDY_FILES = ['gold', 'diagnoses', 'frequency', 'training', 'split'] as const
export type StudyFile = (typeof STUDY_FILES)[number]

export const DEFAULT_CONCURRENCY = 4
export const MAX_CONCURRENCY = 32
export const DEFAULT_SEED = 1
export const MAX_SEED = 2 ** 31 - 1
export const MAX_NOTES_IN_WINDOW = 5000

/** The source's name when the gold notes are the site's own cases, whose ids they then have. */
export const SIGNED_CASES = 'signed cases'
