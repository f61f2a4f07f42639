import { readFileSync } from 'node:fs'
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js'
import { z } from 'zod'
import { Failure, messageOf } from '../../shared/failure.ts'
import { type Destination, destinationOf, type ModelConnection, PROVIDERS } from '../../shared/model.ts'

// Written out, because a user can set any variable that names these folders.
const SYSTEM_PATHS: Partial<Record<NodeJS.Platform, string>> = {
  win32: 'C:\\ProgramData\\Leadterm\\policy.json',
  darwin: '/Library/Application Support/Leadterm/policy.json',
}
const SYSTEM_PATH = SYSTEM_PATHS[process.platform] ?? '/etc/leadterm/policy.json'

// Strict, so that a misspelt restriction is an error and not a restriction that silently does nothing.
const policySchema = z.strictObject({
  /** False allows only models on this computer. */
  remoteModels: z.boolean().default(true),
  /** The only place that a model engine may call. An empty address is the provider's own. */
  endpoint: z
    .strictObject({ provider: z.enum(PROVIDERS), baseUrl: z.string().default(''), model: z.string().min(1).optional() })
    .optional(),
  /** The window locks after this long without input. */
  idleLockMinutes: z.number().positive().max(1440).optional(),
  /** A signed case cannot be deleted for this long after it was last signed. */
  retentionDays: z.int().nonnegative().optional(),
})
export type AdminPolicy = z.infer<typeof policySchema>

function policyAt(path: string): AdminPolicy | undefined {
  try {
    // By its byte-order mark, since Windows PowerShell's `>` writes UTF-16.
    const policy = policySchema.parse(JSON.parse(legacyHookDecode(readFileSync(path))))
    if (policy.endpoint) destinationOf(policy.endpoint)
    return policy
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ENOENT') return undefined
    const cause = error instanceof z.ZodError ? z.prettifyError(error) : messageOf(error)
    throw new Failure(`The policy file ${path} cannot be used. Ask your administrator to correct it: ${cause}`)
  }
}

/**
 * What the administrator has decided for every user of this computer. A file that cannot be read throws, so that it
 * never lifts a restriction. `LEADTERM_POLICY` names a file to try out, and counts only where the system has none.
 */
export function readAdminPolicy(systemPath = SYSTEM_PATH): AdminPolicy {
  const trial = process.env.LEADTERM_POLICY
  return policyAt(systemPath) ?? ((trial && policyAt(trial)) || policySchema.parse({}))
}

/** Where a connection leads. Throws a `Failure` if the policy forbids it. */
export function permittedDestination(connection: Pick<ModelConnection, 'provider' | 'baseUrl' | 'model'>): Destination {
  const { remoteModels, endpoint } = readAdminPolicy()
  const destination = destinationOf(connection)
  if (destination.remote && !remoteModels) {
    throw new Failure(
      `Your administrator has turned remote models off, so nothing is sent to ${destination.host}. Use the offline coder, or a model on this computer.`,
    )
  }
  if (!endpoint) return destination
  const { url } = destinationOf(endpoint)
  if (destination.url !== url || connection.provider !== endpoint.provider)
    throw new Failure(`Your administrator allows only the ${endpoint.provider} endpoint ${url}.`)
  if (endpoint.model && connection.model !== endpoint.model)
    throw new Failure(`Your administrator allows only the model ${endpoint.model}.`)
  return destination
}
