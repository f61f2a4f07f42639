import { existsSync } from 'node:fs'
import { z } from 'zod'
import { SETTINGS } from '../../shared/coding.ts'
import { Failure } from '../../shared/failure.ts'
import { TOO_LONG } from '../note/files/batch-row.ts'
import { linesOf } from '../note/files/text.ts'
import type { CodeSet } from '../rules/check-codes.ts'

const MAX_CODES = 200
const MAX_CODE_CHARACTERS = 20

const encounter = z.object({
  setting: z.enum(SETTINGS, 'The setting must be inpatient or outpatient.').default('inpatient'),
  sex: z
    .string()
    .toUpperCase()
    .pipe(z.enum(['F', 'M'], 'The sex must be F or M.'))
    .optional(),
  age: z.coerce.number('The age must be a number of years, from 0 to 124.').min(0).max(124).optional(),
  dischargeDate: z.iso.date('The date must be a real one, written YYYY-MM-DD.').optional(),
})

const codeSet = encounter.extend({
  codes: z.preprocess(
    (codes) => (typeof codes === 'string' ? codes.split(/[\s,;]+/).filter(Boolean) : codes),
    z
      .array(
        z.string('Each code must be a short string, such as "I10".').max(MAX_CODE_CHARACTERS),
        `"codes" must list 1 to ${MAX_CODES} codes.`,
      )
      .min(1)
      .max(MAX_CODES),
  ),
})

function parse<Value>(schema: z.ZodType<Value>, fields: object): Value {
  const result = schema.safeParse(fields)
  if (!result.success) throw new Failure([...new Set(result.error.issues.map(({ message }) => message))].join(' '))
  return result.data
}

export const parseEncounter = (fields: object) => parse(encounter, fields)
export const parseCodeSet = (fields: object): CodeSet => parse(codeSet, fields)

/** `fields` throws for a row that cannot be read, so that the row fails alone. */
interface BatchRow {
  id: string
  fields: () => object
}

function batchRow(line: string | null, number: number): BatchRow {
  try {
    if (line === null) throw new Failure(TOO_LONG)
    const row = z.looseObject({}).parse(JSON.parse(line.trim()))
    const stated = Object.entries(row).filter(([, value]) => value !== null && value !== '')
    return { id: String(row.id ?? number), fields: () => Object.fromEntries(stated) }
  } catch (error) {
    const fields = () => {
      if (error instanceof Failure) throw error
      throw new Failure(`Line ${number} is not a JSON object. Save the file as UTF-8, with one object a line.`)
    }
    return { id: String(number), fields }
  }
}

export async function* batchRows(path: string): AsyncGenerator<BatchRow> {
  if (!existsSync(path)) throw new Failure(`${path} does not exist. Give a JSON Lines file of code sets.`)
  let isEmpty = true
  for await (const { number, text } of linesOf(path)) {
    if (text?.trim() === '') continue
    isEmpty = false
    yield batchRow(text, number)
  }
  if (isEmpty) throw new Failure(`${path} is empty. Give a JSON Lines file of code sets.`)
}
