// Reads a map's players, starts and triggers with mdx-m3-viewer, for tests/save/linux/new_maps_test.cpp.
// Usage: node read_lobby.js MAP... Prints a JSON list of what it found.
import parsers from 'mdx-m3-viewer/dist/cjs/parsers/w3x/index.js';
import {readFileSync} from 'node:fs';

const {Map: Archive, mmp, unitsdoo, wct, wtg} = parsers.default;

// The game's table of signatures is not at hand. The melee trigger's event and actions take nothing.
const signatures = new wtg.TriggerData();
signatures.getFunction = () => ({args: [], scriptName: null, returnType: null});

/** @param {string} path */
function describe(path) {
    const map = new Archive();
    map.load(new Uint8Array(readFileSync(path)), true);
    /** @param {string} name */
    const bytesOf = (name) => map.get(name)?.bytes() ?? new Uint8Array();
    const info = map.getMapInformation();
    const [icons, units, texts, triggers] = [new mmp.File(), new unitsdoo.File(), new wct.File(), new wtg.File()];
    icons.load(bytesOf('war3map.mmp'));
    units.load(bytesOf('war3mapUnits.doo'), info.getBuildVersion());
    texts.load(bytesOf('war3map.wct'));
    triggers.load(bytesOf('war3map.wtg'), signatures);
    return {
        players: info.players.map((player) => [player.id, ...player.startLocation]),
        records: units.units.filter((u) => u.id === 'sloc').map((u) => [u.player, u.location[0], u.location[1]]),
        icons: icons.icons.filter((icon) => icon.type === 2).map((icon) => [...icon.location]),
        triggers: triggers.triggers.map((trigger) => trigger.ecas.map((eca) => eca.name)),
        trigger_texts: texts.triggers.length,
        trigger_bytes: triggers.getByteLength(),
    };
}

console.log(JSON.stringify(process.argv.slice(2).map(describe)));
