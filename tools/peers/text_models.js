// Passes models through war3-model, for tests/formats/mdl_peer_test.cpp.
// Usage: node text_models.js FOLDER. For each NAME.mdx it writes NAME.theirs, its own text of that model, and
// NAME.retold, its text of what it read in NAME.mdl. It skips a model if it cannot read its own text of it.
import {readdirSync, readFileSync, writeFileSync} from 'node:fs';
import {join} from 'node:path';
import {generateMDL, parseMDL, parseMDX} from 'war3-model';

/** @param {string} path */
function ownText(path) {
    try {
        const text = generateMDL(parseMDX(new Uint8Array(readFileSync(path)).buffer));
        parseMDL(text);
        return text;
    } catch {
        return null;
    }
}

for (const name of readdirSync(process.argv[2]).filter((file) => file.endsWith('.mdx'))) {
    const stem = join(process.argv[2], name.slice(0, -4));
    const theirs = ownText(`${stem}.mdx`);
    if (theirs === null) continue;
    writeFileSync(`${stem}.theirs`, theirs, 'latin1');
    try {
        writeFileSync(`${stem}.retold`, generateMDL(parseMDL(readFileSync(`${stem}.mdl`, 'latin1'))), 'latin1');
    } catch (error) {
        console.error(`${name}: ${error}`);
        process.exitCode = 1;
    }
}
