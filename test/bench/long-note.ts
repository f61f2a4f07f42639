// Opens a 100-page note in the real window, and times its frames while the offline coder reads the note again and again.
// npm run bench -- long-note
import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { Leadterm } from '../e2e/pages/leadterm.ts'
import { freshHome } from './suite/measure.ts'

const CHARACTERS_A_PAGE = 3000
const samples = readdirSync('resources/samples')
  .map((name) => readFileSync(join('resources/samples', name), 'utf8'))
  .join('\n')
const noteOf = (pages) => samples.repeat(pages).slice(0, pages * CHARACTERS_A_PAGE)

const leadterm = new Leadterm(freshHome())
const workbench = await (await leadterm.launch()).choosePassphrase()
const { page } = workbench
await leadterm.resize(1366, 768)
await page.evaluate(() => {
  let last = performance.now()
  globalThis.frameTimes = []
  const tick = () => {
    frameTimes.push(performance.now() - last)
    last = performance.now()
    requestAnimationFrame(tick)
  }
  tick()
})

async function time(name, action) {
  await page.evaluate(() => frameTimes.splice(0))
  await action()
  await page.waitForTimeout(200)
  const times = (await page.evaluate(() => frameTimes)).sort((a, b) => a - b)
  const at = (share) => Math.round(times[Math.floor(share * (times.length - 1))])
  console.log(`  ${name}: median frame ${at(0.5)} ms, 95th percentile ${at(0.95)} ms, longest ${at(1)} ms`)
}

const whileCoding = (step) => async () => {
  for (let turn = 0; turn < 60; turn++) {
    if (turn % 20 === 0) await page.evaluate((id) => leadterm.request('runs.start', { id }), await newestCase())
    await step(turn)
    await page.waitForTimeout(50)
  }
}
const newestCase = () =>
  page.evaluate(async () => (await leadterm.request('cases.list', { search: '', sort: 'newest' })).value.cases[0].id)

for (const pages of [2, 100]) {
  console.log(`${pages} pages`)
  await time('paste and code', async () => {
    await workbench.press('ControlOrMeta+n')
    await leadterm.app.evaluate(({ clipboard }, text) => clipboard.writeText(text), noteOf(pages))
    await page.getByLabel('Note text').press('ControlOrMeta+v')
    await workbench.press('ControlOrMeta+Enter')
    await page.locator('.current-passage').first().waitFor()
  })
  await workbench.press('ControlOrMeta+n')
  await time('open', async () => {
    await workbench.worklist.getByRole('listitem').first().click()
    await page.locator('.current-passage').first().waitFor()
  })
  await time(
    'move between codes',
    whileCoding((turn) => workbench.press(turn % 20 < 10 ? 'ArrowDown' : 'ArrowUp')),
  )
  await page.locator('.note-editor').hover()
  await time(
    'scroll',
    whileCoding(() => page.mouse.wheel(0, 120)),
  )
  await page.getByLabel('Account number').focus()
  await time(
    'type',
    whileCoding(() => workbench.press('1')),
  )
}
await leadterm.quit()
