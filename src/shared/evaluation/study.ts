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
export type Ablation = (typeof ABLATIONS)[number]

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
