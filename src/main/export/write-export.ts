import writeFileAtomic from 'write-file-atomic'
import { Failure, messageOf } from '../../shared/failure.ts'

/** Writes the file whole or not at all, readable only by its owner. */
export async function writeExport(path: string, content: string | Uint8Array): Promise<void> {
  try {
    await writeFileAtomic(path, Buffer.from(content), { mode: 0o600 })
  } catch (error) {
    throw new Failure(
      `${path} could not be written (${messageOf(error)}). Close it if it is open, or choose another folder.`,
    )
  }
}
