import { z } from 'zod'
import { caseRef, codeSchema } from '../case-schema.ts'
import type { ClassifierInfo } from '../classifier.ts'
import { type ConnectionReport, MAX_QUESTION_CHARACTERS } from '../model.ts'
import { request } from './request.ts'

const question = z.object({ code: codeSchema, question: z.string().max(MAX_QUESTION_CHARACTERS) })

export const modelsContract = {
  'models.list': request(z.void()).returns<string[]>(),
  'models.test': request(z.void()).returns<ConnectionReport>(),
  /** All that a run, or else a question, would send about the patient. Nothing is sent. */
  'models.outgoing': request(caseRef.extend({ about: question.optional() })).returns<string>(),
  /** `quotes` are those of the answer's quotations that are in the note. */
  'models.ask': request(caseRef.extend({ about: question })).returns<{ text: string; quotes: string[] }>(),
  'models.stopAsking': request(z.void()).returns(),
  'classifier.get': request(z.void()).returns<ClassifierInfo | undefined>(),
  /** Gives nothing if the coder chooses no folder. */
  'classifier.install': request(z.void()).returns<ClassifierInfo | undefined>(),
  'classifier.remove': request(z.void()).returns(),
}
