import { Failure } from './failure.ts'

export const PUBLISHED_TIME_LIMIT_SECONDS = 600
export const MAX_QUESTION_CHARACTERS = 2000

export const PROVIDERS = ['anthropic', 'openai', 'azure'] as const
export type Provider = (typeof PROVIDERS)[number]

/** Where a model engine sends a note. `openai` also covers every compatible server. */
export interface ModelConnection {
  provider: Provider
  /** For Azure, the deployment's name. May be empty for a server on this machine that has one model. */
  model: string
  baseUrl?: string
  apiKey?: string
  /** The remote host that the coder was shown and turned on. A note goes to no other remote host. */
  approvedHost?: string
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

export interface Destination {
  /** The base address, as the provider's SDK wants it. */
  url: string
  /** With its port, if that is not the usual one. */
  host: string
  remote: boolean
}

const OWN_ADDRESSES: Record<Provider, string | undefined> = {
  anthropic: 'https://api.anthropic.com',
  openai: 'https://api.openai.com/v1',
  azure: undefined,
}

/** Where a connection leads. Throws a `Failure` for an address that no note may be sent to. */
export function destinationOf({ provider, baseUrl }: Pick<ModelConnection, 'provider' | 'baseUrl'>): Destination {
  const address = baseUrl?.trim() || OWN_ADDRESSES[provider]
  if (!address) throw new Failure("Azure OpenAI needs your resource's address, such as https://NAME.openai.azure.com.")
  const url = URL.parse(address)
  if (!url || !/^https?:$/.test(url.protocol))
    throw new Failure("The model's address must start with https://, or with http:// for a server on this machine.")
  if (url.username || url.password)
    throw new Failure("The model's address holds a user name or password. Remove it, and give the key by itself.")
  const remote = !/^(?:localhost|127(?:\.\d+){3}|\[::1\])$/.test(url.hostname)
  if (remote && url.protocol === 'http:')
    throw new Failure(`Plain HTTP would expose the note on its way to ${url.host}. Use an https:// address.`)
  const typed = url.pathname.replace(/\/+$/, '').replace(/\/(?:chat\/completions|messages)$/, '')
  const paths: Record<Provider, string> = {
    anthropic: typed.replace(/\/v1$/, ''),
    openai: typed || '/v1',
    azure: `${typed.replace(/\/openai(?:\/.*)?$/, '')}/openai/v1`,
  }
  return { url: url.origin + paths[provider], host: url.host, remote }
}

export interface ConnectionReport {
  ok: boolean
  message: string
}
