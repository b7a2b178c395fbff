// What the static site costs to load.
import { SIZES, hasMoves, play, startSite } from "./support.js";

/**
 * All that goes over the network, gzipped, until the page is idle and works offline. The move is then made
 * with nothing more.
 */
export async function bytesBeforeFirstMove(browser) {
  const host = await startSite();
  const page = await browser.newPage({ viewport: SIZES.phone });
  try {
    await page.goto(host.address);
    await page.waitForSelector(".movable");
    await page.evaluate(() => navigator.serviceWorker.ready);
    await page.waitForTimeout(1000);
    host.stop();
    await play(page, "Q@a1");
    await hasMoves(page, 2);
    return host.sent.reduce((sum, { bytes }) => sum + bytes, 0);
  } finally {
    host.stop();
    await page.close();
  }
}
