export const PROVIDERS = ['anthropic', 'openai', 'azure'] as const
export type Provider = (typeof PROVIDERS)[number]

/** Where a model engine sends a note. `openai` also covers every compatible server. */
export interface ModelConnection {
  provider: Provider
  model: string
  baseUrl?: string
  apiKey?: string
}

export interface EngineOptions {
  connection?: ModelConnection
  /** Masks identifiers before a note goes to a model. On unless false. */
  mask?: boolean
  /** Offers `suggest_candidate_codes` to `agent-classic`. On unless false. */
  priming?: boolean
  /** Gives `agent-classic` the sequencing instruction. On unless false. */
  sequencing?: boolean
  /** Replaces the published 600 s a note; 0 is no limit. */
  timeLimitSeconds?: number
}
