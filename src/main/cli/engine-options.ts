import { type Command, Option } from 'commander'
import { type EngineOptions, PROVIDERS, type Provider } from '../../shared/model.ts'

export interface ModelFlags {
  provider: Provider
  model?: string
  baseUrl?: string
}

/** The flags that `code` and `eval` share. */
export const addModelFlags = (command: Command): Command =>
  command
    .addOption(new Option('--provider <name>', 'the model provider').choices(PROVIDERS).default('anthropic'))
    .option('--model <id>', 'the model')
    .option('--base-url <url>', "the endpoint, if not the provider's own")

export function engineOptionsFrom({ provider, model = '', baseUrl }: ModelFlags): EngineOptions {
  const apiKey = provider === 'anthropic' ? process.env.ANTHROPIC_API_KEY : process.env.OPENAI_API_KEY
  return { connection: { provider, model, baseUrl, apiKey } }
}
