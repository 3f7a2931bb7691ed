#include <algorithm>
#include <charconv>

#include "storage/mpq.h"

// The adaptive Huffman code that the game packs sound with. StormLib 9.22's decoder overruns its stack on damaged data.
namespace farsight::mpq {
namespace {

// The format fixes nine tables of starting weights. A byte that no run covers has none.
struct WeightRun {
    std::size_t table;
    u16 first_byte;
    std::string_view weights; // two hex digits each
};
constexpr std::size_t weight_tables = 9;
constexpr WeightRun weight_runs[] = {
    {0, 0x00, "0a"},
    {0, 0xFF, "02"},
    {1, 0x00,
     "5416160d0c08060506050603040403050e0b141313090b0605040302030202020d070906060403020403030303030202"
     "090604040404030203020202020302040803040709050303030302020203020203020202020202020201010102010202"
     "060a0808060704030404020204020303040307070906040303020102020202020a020203020201010202020603050203"
     "0201010101010101010101020301010102010101010101020404040709080c0201010101010101010101010102010103"
     "040102040501010101010101020101010401010101010201010101010101010102010101010101010301010101010101"
     "0201010101010102020101020202064b"},
    {2, 0x09, "0327"},
    {2, 0x0D, "23"},
    {2, 0x20,
     "ff0101010101010102020101060e10040608050404030302020303010102010101040204020202010104010102030302"
     "030103060401010101010102010201010129071612400a0a112501031710262a100123232f10060702090101010101"},
    {3, 0x00,
     "ff0b07050b020202060202010402010309010101030401010201010102010101050101010d0101010101010101010101"
     "020101030101010101010102010101010a04020106030201010101010301010105020304030303020101010201020303"
     "01030101020501010403050103010303020104030a06010101010101010101010202010a020501010207021701050101"
     "0e0101010101010101010101010101010101010101010101010101010101010101010101010101010101010101010101"
     "060201040501010201010101020101010101010101010101010101010101010101010101010101010701010201010101"
     "02010101010101010201010101010111"},
    {4, 0x00, "fffb989a848563643e3e222213131817"},
    {5, 0x00,
     "fff19d9e9a9b9a9793938c8e868880827c7c7273696b5f6055564a4b404137372f2f272721211b1c1717131310100d0d"
     "0b0b0909080807070605050404041918"},
    {6, 0x00, "c3cbf541ff7bf721"},
    {6, 0x40, "bfccf240fd7cf722"},
    {6, 0x80, "7a46"},
    {7, 0x00, "c3d9ef3df97ce91efdabf12cfc5bfe17"},
    {7, 0x40, "bdd9ec3df57de81dfbaef02cfb5cff18"},
    {7, 0x80, "706c"},
    {8, 0x00, "bac5da33e36dd818e594da23df4ad110eeafe42cea5ade15f487e921f643fc12"},
    {8, 0x40, "b0c7d833e36bd618e795d823db49d011e9b2e22be85cdd15f187e720f744ff13"},
    {8, 0x80, "5f9e"},
};

constexpr u16 end_symbol = 0x100;
constexpr u16 new_byte_symbol = 0x101;
constexpr std::size_t most_nodes = 2 * (new_byte_symbol + 1) - 1;

// Nodes are in order of falling weight, so the root is first. A branch's child for a 1 stands just before that for a 0.
class CodeTree {
public:
    struct Node {
        u32 weight = 0;
        u16 symbol = 0;
        std::size_t zero_child = 0; // 0 for a leaf
    };

    explicit CodeTree(std::size_t table) {
        for (const WeightRun& run : weight_runs) {
            for (std::size_t i = 0; run.table == table && i < run.weights.size() / 2; ++i) {
                Node leaf{.symbol = static_cast<u16>(run.first_byte + i)};
                std::from_chars(run.weights.data() + 2 * i, run.weights.data() + 2 * i + 2, leaf.weight, 16);
                insert_in_order(leaf);
            }
        }
        nodes_.insert(nodes_.end(), {{1, end_symbol}, {1, new_byte_symbol}});
        // Each pair from the end gets a parent, which goes somewhere before it. So until the last is in, a child is
        // known by its place from the end.
        for (std::size_t from_end = 1; from_end < nodes_.size(); from_end += 2) {
            const std::size_t at = nodes_.size() - from_end;
            insert_in_order({.weight = nodes_[at].weight + nodes_[at - 1].weight, .zero_child = from_end});
        }
        parents_.resize(nodes_.size());
        for (std::size_t at = 0; at < nodes_.size(); ++at) {
            if (nodes_[at].zero_child != 0) nodes_[at].zero_child = nodes_.size() - nodes_[at].zero_child;
            adopt_children(at);
        }
    }

    const Node& operator[](std::size_t at) const { return nodes_[at]; }
    bool full() const { return nodes_.size() >= most_nodes; }

    // The last leaf becomes a branch over itself and the new one. Gives the new one's place.
    std::size_t add_leaf(u8 byte) {
        const std::size_t branch = nodes_.size() - 1;
        const Node last = nodes_.back();
        nodes_.insert(nodes_.end(), {last, {0, byte}});
        nodes_[branch].zero_child = branch + 2;
        parents_.resize(nodes_.size(), branch);
        return count_use(branch + 2);
    }

    // Gives the leaf's new place.
    std::size_t count_use(std::size_t leaf) {
        leaf = promote(leaf);
        for (std::size_t at = leaf; at != 0;) at = promote(parents_[at]);
        return leaf;
    }

private:
    // After its equals, except at the very front.
    void insert_in_order(const Node& node) {
        const bool heaviest = nodes_.empty() || node.weight >= nodes_.front().weight;
        const auto lighter = [&](const Node& other) { return other.weight < node.weight; };
        nodes_.insert(heaviest ? nodes_.begin() : std::ranges::find_if(nodes_, lighter), node);
    }

    void adopt_children(std::size_t at) {
        if (const std::size_t child = nodes_[at].zero_child; child != 0) parents_[child] = parents_[child - 1] = at;
    }

    // Adds to its weight, and trades places with the first node that is now lighter.
    std::size_t promote(std::size_t at) {
        const u32 weight = ++nodes_[at].weight;
        std::size_t first = at;
        while (first > 0 && nodes_[first - 1].weight < weight) --first;
        std::swap(nodes_[first], nodes_[at]);
        adopt_children(first);
        adopt_children(at);
        return first;
    }

    std::vector<Node> nodes_;
    std::vector<std::size_t> parents_;
};

const CodeTree& starting_tree(std::size_t table) {
    static const std::vector<CodeTree> trees = [] {
        std::vector<CodeTree> all;
        all.reserve(weight_tables);
        while (all.size() < weight_tables) all.emplace_back(all.size());
        return all;
    }();
    return trees[table];
}

} // namespace

std::optional<Bytes> decode_huffman(ByteView packed, std::size_t most_bytes) {
    if (packed.empty() || packed[0] >= weight_tables) return std::nullopt;
    CodeTree tree = starting_tree(packed[0]);
    const bool always_adapts = packed[0] == 0;
    std::size_t bits_read = 8;
    const auto next_bit = [&] {
        const std::size_t bit = bits_read++;
        return bit / 8 < packed.size() ? packed[bit / 8] >> (bit % 8) & 1 : 0;
    };
    Bytes bytes;
    while (bytes.size() < most_bytes) {
        std::size_t at = 0;
        while (tree[at].zero_child != 0) at = tree[at].zero_child - next_bit();
        const u16 symbol = tree[at].symbol;
        if (symbol == new_byte_symbol) {
            if (tree.full()) return std::nullopt;
            u8 byte = 0;
            for (int bit = 0; bit < 8; ++bit) byte |= next_bit() << bit;
            at = tree.add_leaf(byte);
        }
        if (bits_read > packed.size() * 8) return std::nullopt;
        if (symbol == end_symbol) break;
        bytes.push_back(static_cast<u8>(tree[at].symbol));
        if (always_adapts || symbol == new_byte_symbol) tree.count_use(at);
    }
    return bytes;
}

} // namespace farsight::mpq
