#include "stand_ins/models/rules.h"

namespace farsight {
namespace {

using namespace shapes;
using enum Paint;

constexpr StandInRule unit_rule_list[] = {
    {"startlocation", "sloc", start_location, team},
    {"circleofpower", "ncop ncp#", start_location, team, 50},
    {"goldmine", "?gol", gold_mine, rock},
    {"treasure chest tome potion",
     "???? hlst hval hbth hcun hslv ocor odef ofir ofro oli? oslo oven evtl envl nspi nitb", item, wood},

    {"castle keep townhall", "htow hkee hcas", keep, slate},
    {"barracks", "hbar hgra harm hshy nheb ngwr bDNR", hall, slate},
    {"blacksmith lumbermill sanctum", "hbla hlum hars haro", hall, tile, 85},
    {"tavern", "ntav", hall, tile, 90},
    {"", "hhou nef? nfv# nvr#", cottage, thatch, 85},
    {"", "ncb? nshp ngad nfac nfa# ngni", town_house, tile},
    {"tower", "h?tw nbt# ndt# net# nft# ntt1 ntx2 ndgt negt negf negm", tower, slate},
    {"market merchant fruitstand shop vault", "ngme nmrk nfrt hvlt nmgv ovln", stall, red, 115},
    {"tent", "nten ntn? ntt2 ncnt nct#", tent, canvas},
    {"mercenary", "nmer nmr# nmra nmrb nmrc nmrd nmre nmrf", tent, leather, 150},
    {"hut burrow harpynest", "nmh# nmg# nfh# nth# ndh# nfr# ngnh ngt2 ndch nhns nhn2 npgf nbwd otrb ocbw", hut, thatch,
     90},
    {"greathall fortress stronghold", "ogre ostr ofrt", lodge, leather, 145},
    {"lodge warmill", "obar obea ofor osld otto oshy", lodge, leather},
    {"roost", "ndrg ndrk ndro ndrr ndru ndrz ndrb", spire, rock, 90},
    {"", "nwc#", cage, iron, 150},
    {"ward", "oeye ohwd osp# otot nwad", stake, wood, 70},
    {"pedestal", "nhcn nfrm nbsm npgr", obelisk, stone, 70},
    {"watchtower", "owtw", watch_post, thatch},
    {"altar waygate shrine", "?alt hprt eate uaod nnad nwgt nshr nnsa ndke ndkw ndmg nbse nbsw", altar, magic},
    {"moonwell", "emow ncmw nfoh nmoo ndfl nbfl nfnp", fountain, water, 85},
    {"ziggurat", "uzig uzg# utom nnzg", ziggurat, fel, 75},
    {"crypt slaughterhouse temple boneyard", "usep uslh utod ubon ugrv usap ushp nntt nnsg", ziggurat, fel, 120},
    {"necropolis", "unp?", ziggurat, fel, 175},
    {"treeoflife treeofages treeofeternity", "eto? ncta ncte nctl", treant, teal_leaf, 160},
    {"ancient", "eao? eden edob edos etrp eshy ncap ncaw", treant, teal_leaf, 105},
    {"ent corruptedent", "efon nenc nenp nepl", treant, leaf, 45},
    {"ship destroyer barge", "?bot ?des ?bsh nbsp etrs ojgn uubs uarb", ship, white, 65},
    {"wagon catapult ballista cannon", "ocat ncat ebal umtw hmtt hrtt hbew eilw ncc?", cart, iron, 120},

    {"footman captain guard", "h??? uDNR", soldier, skin},
    {"hero paladin arthas", "H??? N???", soldier, skin, 125},
    {"peasant villager worker militia", "hpea hmil nvil nvl? nvk2 nhew nhef nhem", worker, skin, 90},
    {"peon tinker goblin", "opeo ncpn ngsp negz ncg?", worker, green_skin, 85},
    {"rifleman ranger assassin bandit", "hrif hmtm nhea nban nbrg nrog nass nenf nbld", archer, skin},
    {"archer huntress warden demonhunter furion", "e??? nwat nssn", archer, violet},
    {"", "E???", archer, violet, 125},
    {"priest mage sorceress wizard", "hmpr hsor nchp nhym nwiz nwz? nmed", mage, white},
    {"bloodelf jaina", "Hamg Hblm Hjai Hkal", mage, red, 125},
    {"warlock necromancer acolyte shaman lich", "uaco unec oshm nchw nsr? ner? nhhr nhdc nhfp", mage, purple},
    {"dreadlord deathknight", "U???", mage, dark_rock, 130},
    {"knight", "hkni", rider, white},
    {"wolfrider", "orai nchr esen", rider, grey_fur},
    {"centaur dryad", "nce? ncim ncks ncnk edry", centaur, fur},
    {"grunt orc blademaster", "o??? nchg", brute, green_skin, 85},
    {"", "O???", brute, green_skin, 110},
    {"ogre", "nog? nomg", brute, skin, 115},
    {"furbolg tauren sasquatch junglebeast wildkin tuskar", "nfr? nsq? now? njg? ntk? otau", brute, fur, 105},
    {"wendigo abomination fleshgolem", "nwen nwn? nfp? uabo nfgl", brute, bone, 125},
    {"doomguard felguard demon pitlord", "nbal nba2 nfgu nfgb nfov ndq?", brute, red, 130},
    {"seagiant faceless unbroken", "nsgn nsgh nsgb nfo? nub? nmg?", brute, blue_skin, 135},
    {"", "n???", raider, leather},
    {"troll foresttroll", "nft? nfs?", raider, green_skin, 105},
    {"witchdoctor headhunter icetroll darktroll", "ohun otbk odoc nit? ndt?", raider, blue_skin, 105},
    {"murloc murgul", "nmrl nmrm nmrr nmrv nmfs nmsc nmsn nmtw nmbg nmcf nmmu nmp?", raider, blue_skin, 80},
    {"gnoll kobold quillboar satyr", "ngn? nko? nrz? nsat nst?", raider, fur, 85},
    {"skeleton zombie ghoul reject mutant", "u??? nsk? nsc? nso? nzo?", raider, bone, 90},
    {"golem mountaingiant", "emtg ngst ngg? ngrk narg nwrg nsgg", golem, stone, 110},
    {"infernal", "nin?", golem, dark_rock, 115},
    {"elemental", "hwat hwt# nel? nsel nrel", spirit, water, 115},
    {"shade ghost banshee voidwalker revenant vengeance", "ushd uban ngh# nvd? nrv? even espv", spirit, purple},
    {"wisp", "ewsp", spirit, magic, 50},
    {"wolf hound dog", "nwl? nww? osw# nsw# nfel ndog", beast, grey_fur, 90},
    {"bear mammoth kodo koto", "ngz? nplb nplg nmam nmit nmdr okod edcm nqb#", beast, fur, 135},
    {"deer horse stag", "nder hhdl hrdh", steed, fur, 75},
    {"sheep seal", "nshe nsha nshf nshw nsea", critter, white},
    {"pig boar", "npig nspp nfbr", critter, pink},
    {"rabbit raccoon rat", "necr nrac nrat", critter, grey_fur, 60},
    {"frog skink", "nfro nskk", lizard, lime, 35},
    {"lizard salamander snapdragon", "nltl nthl nstw nsl? nsnp", lizard, blue_skin, 115},
    {"turtle", "ntr? nhyc", turtle, olive, 110},
    {"", "ntrh", turtle, lime, 65},
    {"spider nerubian arachnathid cryptfiend scarab", "nsp? nssp nsgt nsbm nnw? nan? ucry ucs?", spider, dark_rock},
    {"crab lobstrokk", "ncrb nhmc nscb nsc# nlds nlkl nlp? nlsn nltc", spider, red, 65},
    {"chicken penguin vulture", "nech npng npnw nvul nalb", fowl, white},
    {"dragon drake whelp phoenix", "nrdk nrdr nrwm nbdr nbdk nbwm nbz? nnd? hphx", dragon, red},
    {"wyrm gargoyle chimaera", "nad? ngrd ngdk ngrw ufro ugar echm efdr", dragon, blue_skin},
    {"gryphon hippogryph wyvern harpy", "hgry hdhw ehip ehpr owyv otbr nhar nhr?", dragon, fur, 75},
    {"naga hydra worm forgottenone tentacle", "nmyr nnsw nnrg nhy? nehy nahy ndwm nfgo nfgt", serpent, blue_skin, 115},
};

} // namespace

std::span<const StandInRule> unit_rules() {
    return unit_rule_list;
}

} // namespace farsight
