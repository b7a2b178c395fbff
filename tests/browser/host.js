// A plain static host, as a school's would be: files in a sub-folder, gzip, ETags, and no type for what it
// does not know.
import { createHash } from "node:crypto";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { gzipSync } from "node:zlib";

const SUB_FOLDER = "/class/games/";
const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
  ".json": "application/json",
};
const packed = new Map();

/** The ways in which a download can fail. Each answers in the file's place. */
export const FAILURES = {
  dropped: (response) => response.destroy(),
  cut(response, content) {
    response.writeHead(200, { "Content-Length": content.length });
    response.write(content.subarray(0, content.length >> 1), () => response.destroy());
  },
  500: (response) => response.writeHead(500).end("oops"),
  html: (response) => response.writeHead(200, { "Content-Type": "text/html" }).end("<h1>Welcome</h1>"),
  damaged(response, content, type) {
    const middle = content.length >> 1;
    const copy = Buffer.from(content).fill("\0\n\0", middle, middle + 400);
    response.writeHead(200, { "Content-Type": type, "Cache-Control": "max-age=600" }).end(copy);
  },
};

/**
 * `host.folder` may be changed, and `host.instead(path)` may give other bytes, or one of `FAILURES`.
 * `host.sent` lists what went out. With `host.isShared`, pages on other origins may read the files.
 */
export async function startHost(folder) {
  const host = { folder, sent: [], instead: () => undefined };
  const server = createServer(async (request, response) => {
    const path = new URL(request.url, host.address).pathname.replace(SUB_FOLDER, "") || "index.html";
    if (host.isShared) response.setHeader("Access-Control-Allow-Origin", "*");
    const other = await host.instead(path);
    const type = TYPES[extname(path)] ?? "application/octet-stream";
    let content = typeof other === "function" ? undefined : other;
    try {
      content ??= readFileSync(join(host.folder, request.url.startsWith(SUB_FOLDER) ? path : "\0"));
    } catch {
      return response.writeHead(404).end("not found");
    }
    if (typeof other === "function") return other(response, content, type);
    const tag = `"${createHash("sha1").update(content).digest("hex")}"`;
    if (request.headers["if-none-match"] === tag) return response.writeHead(304).end();
    if (!packed.has(tag)) packed.set(tag, gzipSync(content));
    host.sent.push({ path, bytes: packed.get(tag).length });
    response
      .writeHead(200, {
        "Content-Type": type,
        "Content-Encoding": "gzip",
        ETag: tag,
      })
      .end(packed.get(tag));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  host.address = `http://127.0.0.1:${server.address().port}${SUB_FOLDER}`;
  host.stop = () => {
    server.close();
    server.closeAllConnections();
  };
  return host;
}
