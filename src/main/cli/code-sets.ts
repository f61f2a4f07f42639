import { createReadStream } from 'node:fs'
import { createInterface } from 'node:readline'
import { z } from 'zod'
import { SETTINGS } from '../../shared/coding.ts'
import { Failure } from '../../shared/failure.ts'
import type { CodeSet } from '../rules/check-codes.ts'

const MAX_CODES = 200

const codeSet = z.object({
  codes: z.preprocess(
    (v) => (typeof v === 'string' ? v.split(/[\s,;]+/).filter(Boolean) : v),
    z.array(z.string()).min(1).max(MAX_CODES),
  ),
  setting: z.enum(SETTINGS).default('inpatient'),
  sex: z.enum(['F', 'M']).optional(),
  age: z.coerce.number().min(0).max(124).optional(),
  dischargeDate: z.iso.date().optional(),
})

export function parseCodeSet(fields: object): CodeSet {
  const { data, error } = codeSet.safeParse(fields)
  if (error) throw new Failure(error.issues.map(({ path, message }) => `${path.join('.')}: ${message}`).join('; '))
  return data
}

export async function* batchRows(path: string): AsyncGenerator<{ id: string; fields: () => object }> {
  let number = 0
  for await (const line of createInterface({ input: createReadStream(path) })) {
    number++
    if (!line.trim()) continue
    try {
      const row = JSON.parse(line.trim())
      yield {
        id: String(row.id ?? number),
        fields: () => Object.fromEntries(Object.entries(row).filter(([, value]) => value !== null && value !== '')),
      }
    } catch {
      yield {
        id: String(number),
        fields: () => {
          throw new Failure(`Line ${number} is not a JSON object.`)
        },
      }
    }
  }
}
