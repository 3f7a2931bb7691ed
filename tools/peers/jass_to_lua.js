// Translates a JASS script to Lua with mdx-m3-viewer, for tests/support/script_runs.h.
// Usage: node jass_to_lua.js IN.j OUT.lua [IN.j OUT.lua ...]
import translator from 'mdx-m3-viewer/dist/cjs/utils/jass2/jass2lua.js';
import {readFileSync, writeFileSync} from 'node:fs';

for (let i = 2; i + 1 < process.argv.length; i += 2) {
    // The translator loses a last word that no line end follows.
    writeFileSync(process.argv[i + 1], translator.default(`${readFileSync(process.argv[i], 'latin1')}\n`), 'latin1');
}
