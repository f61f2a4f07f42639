/** The parts of a case that the window may send. */
import { z } from 'zod'
import { AUTHOR_ROLES, DOCUMENT_TYPES, MAX_REASONS_FOR_VISIT, type Work } from './case.ts'
import { POA_FLAGS, SETTINGS } from './coding.ts'

const MAX_CODES = 2000

export const caseRef = z.object({ id: z.uuid() })
export const dateSchema = z.iso.date()
export const remarkSchema = z.string().max(5000)
/** Not the shape of a real code, since the coder must be able to exclude one that a model invented. */
export const codeSchema = z.string().min(1).max(100)

const titledCode = z.object({ code: codeSchema, title: remarkSchema })

export const passageSchema = z.object({
  documentId: z.string(),
  start: z.int().min(0),
  end: z.int().min(0),
  text: z.string(),
})

export const documentSchema = z.object({
  type: z.enum(DOCUMENT_TYPES),
  authorRole: z.enum(AUTHOR_ROLES),
  date: dateSchema.optional(),
  text: z.string(),
})

export const workSchema = z.object({
  encounter: z.object({
    setting: z.enum(SETTINGS),
    emergency: z.boolean().optional(),
    sex: z.enum(['F', 'M']).optional(),
    age: z.number().min(0).optional(),
    accountNumber: remarkSchema.optional(),
    admitDate: dateSchema.optional(),
    dischargeDate: dateSchema.optional(),
  }),
  decisions: z
    .array(
      titledCode.extend({
        decision: z.enum(['include', 'exclude']),
        poa: z.enum(POA_FLAGS).nullable(),
        evidence: z.array(passageSchema),
        source: remarkSchema.optional(),
        reason: remarkSchema.optional(),
      }),
    )
    .max(MAX_CODES),
  order: z.array(codeSchema).max(MAX_CODES),
  admitting: titledCode.nullable(),
  reasonsForVisit: z.array(titledCode).max(MAX_REASONS_FOR_VISIT),
  overrides: z
    .array(z.object({ rule: z.string(), codes: z.array(codeSchema), message: z.string(), reason: remarkSchema }))
    .max(MAX_CODES),
}) satisfies z.ZodType<Work>
