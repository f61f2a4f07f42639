import { execFileSync, spawnSync } from 'node:child_process'
import { mkdtempSync, rmdirSync, rmSync, statfsSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'

export const NO_SMALL_DISK = 'A disk that really fills needs the right to mount a tmpfs, as root has on Linux'

/** A file system of a few megabytes, or undefined where none may be mounted. */
export function mountSmallDisk() {
  const path = mkdtempSync(join(tmpdir(), 'leadterm-disk-'))
  if (process.platform !== 'linux' || spawnSync('mount', ['-t', 'tmpfs', '-o', 'size=16m', 'tmpfs', path]).status !== 0)
    return void rmdirSync(path)
  const filler = join(path, 'filler')
  return {
    path,
    fill(bytesLeft = 0) {
      const { bavail, bsize } = statfsSync(path)
      writeFileSync(filler, Buffer.alloc(bavail * bsize - bytesLeft))
    },
    free: () => rmSync(filler),
    makeReadOnly: () => execFileSync('mount', ['-o', 'remount,ro', path]),
    makeWritable: () => execFileSync('mount', ['-o', 'remount,rw', path]),
    remove() {
      execFileSync('umount', ['--lazy', path])
      rmdirSync(path)
    },
  }
}
