// Turns the JSON of npm's war3-objectdata into the text tables that src/world/stock_table.cpp reads.
// Usage: node stock_table.js FOLDER OUTPUT.cpp. A table's first line names its columns, as the game's tables do.
import {readFileSync, writeFileSync} from 'node:fs';
import {join} from 'node:path';

/** @typedef {Record<string, any>} Type */
/** @typedef {Record<string, string | ((type: Type, id: string) => unknown)>} Columns */

// The package has no footprints for buildings. Most follow from the collision size; these do not.
const buildingFootprints = Object.entries({
    '2x2Unbuildable': /nzin/,
    '4x4Unbuildable': /ncop/,
    '6x6Unbuildable': /ncp2/,
    '8x8Unbuildable': /ncp3/,
    '4x4SimpleSolid': /nntg|npgr/,
    '6x6SimpleSolid': /ofor|etrp|ncap|[he]shy|uzig|uzg\d/,
    '8x8SimpleSolid': /hbla|hgra|edo[bs]|nbwd|oshy|nshp/,
    '8x8Round': /nfrt|nico|nitb|nmgv|nwc\d|nfgo/,
    '10x10Simple': /.alt|eate|uaod|nnad|hlum/,
    '16x16Goldmine': /.gol/,
    'CityBuilding0-2': /ncb[0-2]/,
    'CityBuilding3-5': /ncb[3-5]/,
    'CityBuilding6-8': /ncb[6-8]|ngwr/,
    'CityBuilding9-11': /ncb[9ab]/,
    'Waygate': /nwgt/,
});

/** @type {(type: Type, id: string) => string} */
function footprintOf(type, id) {
    if (!type.isABuilding) return '';
    const listed = buildingFootprints.find(([, ids]) => ids.test(id));
    if (listed) return listed[0];
    if (type.collisionSize > 144 || type.selectionScale >= 6.5) return '16x16Simple';
    if (type.collisionSize === 144 || type.selectionScale > 4) return '12x12Simple';
    return type.selectionScale > 2.5 ? '6x6SimpleSolid' : '4x4SimpleSolid';
}

// Nor does it say which neutral buildings show on the minimap: shops, fountains, roosts and gates do.
/** @type {(type: Type, id: string) => boolean} */
const hasMinimapIcon = (type, id) =>
    type.isABuilding && id[0] === 'n' && id !== 'ngol' && (type.selectionScale > 4 || id === 'nwgt');

/** @type {Columns} */
const scenery = {
    name: 'name', category: 'category', tilesets: 'tilesets', file: 'modelFile', pathtex: 'pathingTexture',
    minscale: 'minimumScale', maxscale: 'maximumScale', fixedrot: 'fixedRotation',
    maxpitch: 'maximumPitchAngleDegrees', maxroll: 'maxRollAngleDegrees',
    oncliffs: 'placeableOnCliffs', onwater: 'placeableOnWater',
};

/** @type {Record<string, Columns>} */
const tables = {
    units: {
        name: 'name', editorsuffix: 'nameEditorSuffix', race: 'race', tilesets: 'tilesets', isbldg: 'isABuilding',
        ineditor: 'placeableInEditor', hostilepal: 'displayAsNeutralHostile', level: 'levelundefined',
        file: 'modelFile', fileverflags: 'modelFileExtraVersions', animprops: 'requiredAnimationNames',
        modelscale: 'scalingValueundefined', red: 'tintingColor1Redundefined', green: 'tintingColor2Greenundefined',
        blue: 'tintingColor3Blueundefined', teamcolor: 'teamColor', customteamcolor: 'allowCustomTeamColor',
        maxpitch: 'maximumPitchAngleDegrees', maxroll: 'maximumRollAngleDegrees',
        unitshadow: 'shadowImageUnit', buildingshadow: 'shadowTextureBuilding', shadoww: 'shadowImageWidth',
        shadowh: 'shadowImageHeight', shadowx: 'shadowImageCenterX', shadowy: 'shadowImageCenterY',
        movetp: 'type', moveheight: 'height', movefloor: 'heightMinimum', collision: 'collisionSize',
        hp: 'hitPointsMaximumBase', manan: 'manaMaximum', abillist: 'normal', heroabillist: 'heroSkin',
        pathtex: (type, id) => footprintOf(type, id) && `PathTextures\\${footprintOf(type, id)}.tga`,
        nbmmicon: hasMinimapIcon,
    },
    items: {
        name: 'name', class: 'classification', level: 'level', file: 'modelUsed', scale: 'scalingValue',
        colorr: 'tintingColor1Red', colorg: 'tintingColor2Green', colorb: 'tintingColor3Blue',
    },
    destructables: {
        ...scenery, editorsuffix: 'editorSuffix', numvar: 'modelFileVariations', pathtexdeath: 'pathingTextureDead',
        texid: 'replaceableTextureID', texfile: 'replaceableTextureFile', shadow: 'shadow', walkable: 'isWalkable',
        targtype: 'targetedAs', colorr: 'tintingColor1Red', colorg: 'tintingColor2Green', colorb: 'tintingColor3Blue',
    },
    doodads: {
        ...scenery, numvar: 'variations', defscale: 'defaultScale', floats: 'floats', shadow: 'hasAShadow',
        walkable: 'walkable',
    },
};

/** @param {unknown} value */
const cellOf = (value) => String(typeof value === 'boolean' ? Number(value) : (value ?? '')).replace(/\s/g, ' ');

const [folder, output] = process.argv.slice(2);
const texts = Object.entries(tables).map(([kind, columns]) => {
    /** @type {Record<string, Type>} */
    const types = JSON.parse(readFileSync(join(folder, `${kind}data.json`), 'utf8'));
    const rows = Object.entries(types).map(([id, type]) => [
        id === 'YTsc' ? 'Ytsc' : id, // the package follows a misspelling in the game's skin file
        ...Object.values(columns).map((from) => cellOf(typeof from === 'string' ? type[from] : from(type, id))),
    ].join('\t'));
    return `R"table(${[['id', ...Object.keys(columns)].join('\t'), ...rows.sort()].join('\n')})table"`;
});
writeFileSync(output, `namespace farsight {\nextern const char* const stock_table_text[4] = {\n${texts.join(',\n')}};\n}\n`);
