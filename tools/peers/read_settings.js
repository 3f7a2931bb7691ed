// Reads the regions, cameras, properties, imports and object data of map archives with mdx-m3-viewer, for
// tests/audit/whole_map_test.cpp.
// Usage: node read_settings.js MAP... Prints a JSON list with what it found in each.
import parsers from 'mdx-m3-viewer/dist/cjs/parsers/w3x/index.js';
import {readFileSync} from 'node:fs';

const {Map: Archive, imp, w3c, w3d, w3e, w3r, w3u, wpm} = parsers.default;

/** @param {string} id */
const idOrNothing = (id) => id.replaceAll('\0', '');

/** @param {InstanceType<typeof Archive>} map */
function settingsOf(map) {
    const info = map.getMapInformation();
    const strings = map.readStringTable();
    /** @param {string} stored */
    const shown = (stored) => (strings?.getString(stored) ?? stored).replaceAll('\r', '')
        .replace(/^.*\n\{\n/, '') // it takes the second line of a comment for text
        .trim();
    /**
     * @template {{load(bytes: Uint8Array, build: number): void}} T
     * @param {T} file
     * @param {string} name
     */
    function read(file, name) {
        const stored = map.get(name);
        if (stored) file.load(stored.bytes(), info.getBuildVersion());
        return file;
    }

    const types = [];
    for (const kind of 'utbdahq') {
        const file = read('daq'.includes(kind) ? new w3d.File() : new w3u.File(), `war3map.w3${kind}`);
        for (const type of [...file.originalTable.objects, ...file.customTable.objects]) {
            types.push([type.oldId, idOrNothing(type.newId), type.modifications.map((change) => [
                idOrNothing(change.id), change.levelOrVariation,
                typeof change.value === 'string' ? shown(change.value) : change.value,
            ])]);
        }
    }
    const terrain = read(new w3e.File(), 'war3map.w3e');
    return {
        texts: [info.name, info.author, info.description, info.loadingScreenText].map(shown),
        players: info.players.map((p) => [p.id, p.type, p.race, shown(p.name), ...p.startLocation]),
        forces: info.forces.map((f) => [f.flags, f.playerMasks, shown(f.name)]),
        area: [...info.cameraBoundsComplements, ...info.playableSize],
        air: info.version < 25 ? [] : [...info.fogHeight, info.globalWeather, info.lightEnvironmentTileset.charCodeAt(0)],
        terrain: [terrain.tileset, ...terrain.mapSize, ...terrain.centerOffset, terrain.groundTilesets, terrain.cliffTilesets],
        pathing: [...read(new wpm.File(), 'war3map.wpm').size],
        // The four edges are in the file's order, which this reader misnames.
        regions: read(new w3r.File(), 'war3map.w3r').regions.map((r) =>
            [r.name, r.left, r.right, r.bottom, r.top, idOrNothing(r.weatherEffectId)]),
        // It misplaces the local angles that cameras have since 1.31.
        cameras: info.getBuildVersion() >= 131 ? null : read(new w3c.File(), 'war3map.w3c').cameras.map((c) =>
            [c.cinematicName, ...c.targetLocation, c.rotation, c.distance, c.fieldOfView]),
        imports: [...read(new imp.File(), 'war3map.imp').entries.values()].map(({path}) =>
            [path, map.get(path)?.bytes().length ?? 0]),
        types,
    };
}

console.log(JSON.stringify(process.argv.slice(2).map((path) => {
    const map = new Archive();
    map.load(new Uint8Array(readFileSync(path)), true);
    return settingsOf(map);
})));
