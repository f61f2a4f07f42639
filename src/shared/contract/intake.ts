import { z } from 'zod'
import type { CaseDocument } from '../case.ts'
import { caseRef, documentSchema } from '../case-schema.ts'
import { SETTINGS } from '../coding.ts'
import { request } from './request.ts'

export interface SampleNote {
  title: string
  text: string
}

export interface ImportReport {
  imported: number
  firstCaseId?: string
  /** The files and rows that could not be read. */
  refused: { name: string; problem: string }[]
}

export const intakeContract = {
  'intake.samples': request(z.void()).returns<SampleNote[]>(),
  /** Makes a case, starts coding it and returns its id. */
  'intake.paste': request(
    z.object({ text: z.string(), title: z.string().max(200).optional(), setting: z.enum(SETTINGS).optional() }),
  ).returns<string>(),
  'intake.openFiles': request(z.void()).returns(),
  /** The one file that the coder picks, for adding to a case. */
  'intake.readDocument': request(z.void()).returns<(Partial<CaseDocument> & { text: string }) | null>(),
  'intake.addDocument': request(caseRef.extend({ document: documentSchema })).returns(),
  /** Corrects what a document is and who wrote it. Its text never changes. */
  'intake.describeDocument': request(
    caseRef.extend({ documentId: z.uuid(), details: documentSchema.omit({ text: true }) }),
  ).returns(),
}

export interface IntakeEvents {
  'intake.finished': ImportReport
}
