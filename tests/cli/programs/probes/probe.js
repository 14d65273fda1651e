const fs = require("fs");

const deep = (n) => (n === 0 ? 0 : deep(n - 1) + 1);
const fill = (mib) => Buffer.alloc(mib << 20, 1);
const tried = (attempt) => { try { attempt(); return true; } catch { return false; } };

function act(what, target) {
  switch (what) {
    case "read": return tried(() => fs.readFileSync(target));
    case "list": return tried(() => fs.readdirSync(target));
    case "write": return tried(() => fs.writeFileSync(target, "x"));
    case "connect": return new Promise((done) => {
      const socket = require("net").connect(Number(target), "127.0.0.1", () => done(socket.destroy()));
      socket.on("error", () => done(false));
    });
    case "spawn": return tried(() => require("child_process").execFileSync(target, { stdio: "inherit" }));
    case "signal": return tried(() => process.kill(Number(target)));
    case "environment": return target in process.env;
    case "echo": return target === "é€";
    case "recurse": return deep(Number(target));
    case "thread": return fs.promises.stat(__filename);
    case "fill": return Number(target) > 1024 ? new ArrayBuffer(Number(target) * 2 ** 20) : fill(Number(target));
    case "churn": return Array(1000).fill(0).every(() => Array(1 << 17).fill(0.5).length);
    case "spin": for (;;);
    case "sleep": return new Promise((done) => setTimeout(done, 60000));
    case "flood": for (let line = 0; line < 1e7; line++) console.log(target); return true;
    case "exit": process.exit(3);
    default: throw new Error("on purpose"); // crash
  }
}

require("readline").createInterface({ input: process.stdin }).on("line", async (line) => {
  const [, what, target] = line.match(/(\S+) (.*)/);
  console.log((await act(what, target)) ? "yes" : "no");
});
