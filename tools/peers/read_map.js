// Reads a map archive with mdx-m3-viewer, for tests/save/peers_test.cpp.
// Usage: node read_map.js MAP. Prints what it found as JSON.
import parsers from 'mdx-m3-viewer/dist/cjs/parsers/w3x/index.js';
import {readFileSync} from 'node:fs';

const {Map: Archive, doo, unitsdoo, w3e, wpm} = parsers.default;
const map = new Archive();
map.load(new Uint8Array(readFileSync(process.argv[2])), true);

/** @param {string} name */
function bytesOf(name) {
    const file = map.get(name);
    if (!file) throw new Error(`${name} is missing`);
    return file.bytes();
}

const build = map.getMapInformation().getBuildVersion();
const [terrain, pathing, doodads, units] = [new w3e.File(), new wpm.File(), new doo.File(), new unitsdoo.File()];
terrain.load(bytesOf('war3map.w3e'));
pathing.load(bytesOf('war3map.wpm'));
doodads.load(bytesOf('war3map.doo'), build);
units.load(bytesOf('war3mapUnits.doo'), build);

console.log(JSON.stringify({
    files: map.getFileNames().filter((name) => !name.startsWith('(')).length,
    size: [...terrain.mapSize],
    grounds: terrain.groundTilesets,
    corners: terrain.corners.flat().map((c) => [
        c.groundHeight * 128, c.waterHeight * 128, c.layerHeight, c.groundTexture, c.groundVariation, c.cliffTexture,
        Boolean(c.ramp), Boolean(c.blight), Boolean(c.water),
    ]),
    pathing: [...pathing.pathing],
    doodads: doodads.doodads.map((d) => [d.id, ...d.location, d.angle, ...d.scale, d.editorId, d.variation, d.life]),
    units: units.units.map((u) => [u.id, ...u.location, u.angle, ...u.scale, u.creationNumber, u.player, u.goldAmount]),
}));
