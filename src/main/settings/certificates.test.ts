import { execFileSync } from 'node:child_process'
import { once } from 'node:events'
import { existsSync, readFileSync } from 'node:fs'
import { createServer } from 'node:https'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { leadterm } from '../../../test/support/cli.ts'
import { folderOf } from '../../../test/support/scratch.ts'

// Only on Linux can a variable stand in for the system's store.
test.runIf(process.platform === 'linux' && existsSync('/usr/bin/openssl'))(
  'a model server and a mirror are reached only once the system trusts their certificate',
  async () => {
    const folder = folderOf([{ name: 'note.txt', bytes: 'Pneumonia.' }])
    const [key, cert, note] = ['key.pem', 'cert.pem', 'note.txt'].map((name) => join(folder, name))
    const request = 'req -x509 -newkey rsa:2048 -nodes -subj /CN=test -addext subjectAltName=IP:127.0.0.1'
    execFileSync('openssl', [...request.split(' '), '-keyout', key, '-out', cert], { stdio: 'ignore' })
    let reached = 0
    const server = createServer({ key: readFileSync(key), cert: readFileSync(cert) }, (_request, response) => {
      reached++
      response.writeHead(404).end()
    })
    await once(server.listen(0, '127.0.0.1'), 'listening')
    onTestFinished(() => void server.close())
    const url = `https://127.0.0.1:${server.address().port}`

    for (const command of [
      ['code', note, '--engine', 'direct', '--base-url', url],
      ['reference', 'install'],
    ]) {
      reached = 0
      await leadterm(command, { LEADTERM_MIRROR: url })
      expect(reached).toBe(0)
      await leadterm(command, { LEADTERM_MIRROR: url, SSL_CERT_FILE: cert })
      expect(reached).toBeGreaterThan(0)
    }
  },
)
