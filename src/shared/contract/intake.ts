import { z } from 'zod'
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
  /** The text of one file that the coder picks, for adding to a case. */
  'intake.readDocument': request(z.void()).returns<string | null>(),
  'intake.addDocument': request(caseRef.extend({ document: documentSchema })).returns(),
}

export interface IntakeEvents {
  'intake.finished': ImportReport
}
