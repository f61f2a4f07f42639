/** What a trained classifier says of itself. */
export interface ClassifierInfo {
  /** The encoder's name and the start of the weights' checksum. */
  id: string
  encoder: string
  /** YYYY-MM-DD */
  trained: string
  trainingNotes: number
  codes: number
  threshold: number
  /** The trainer's score on notes that it kept back, beside that of always giving the commonest codes. */
  heldOut: { notes: number; microF1: number; commonestCodesF1: number }
  folder: string
}
