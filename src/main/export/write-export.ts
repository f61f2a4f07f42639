import { writeWhole } from '../settings/write-whole.ts'

/** Writes the file whole or not at all, readable only by its owner. */
export const writeExport = async (path: string, content: string | Uint8Array): Promise<void> =>
  writeWhole(path, content)
