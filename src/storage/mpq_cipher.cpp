#include <array>

#include "storage/mpq.h"

namespace farsight::mpq {
namespace {

enum Use : std::size_t { for_slot, for_low_hash, for_high_hash, for_key, for_cipher, uses };

constexpr auto noise = [] {
    std::array<std::array<u32, 256>, uses> tables{};
    u32 seed = 0x100001;
    const auto next = [&] { return (seed = (seed * 125 + 3) % 0x2AAAAB) & 0xFFFF; };
    for (std::size_t byte = 0; byte < 256; ++byte) {
        for (auto& table : tables) {
            table[byte] = next() << 16;
            table[byte] |= next();
        }
    }
    return tables;
}();

constexpr u32 initial_state = 0xEEEEEEEE;

u32 hash_for(Use use, std::string_view name) {
    u32 hash = 0x7FED7FED;
    u32 state = initial_state;
    for (const char c : name) {
        const u8 upper = c >= 'a' && c <= 'z' ? c - 'a' + 'A' : c;
        hash = noise[use][upper] ^ (hash + state);
        state = state * 33 + hash + upper + 3;
    }
    return hash;
}

// Bytes after the last whole word stay as they are.
void apply_cipher(std::span<u8> bytes, u32 key, bool encrypting) {
    u32 state = initial_state;
    for (std::size_t at = 0; at + 4 <= bytes.size(); at += 4) {
        u32 before = 0;
        std::memcpy(&before, &bytes[at], 4);
        state += noise[for_cipher][key & 0xFF];
        const u32 after = before ^ (key + state);
        std::memcpy(&bytes[at], &after, 4);
        key = ((~key << 21) + 0x11111111) | (key >> 11);
        state = state * 33 + (encrypting ? before : after) + 3;
    }
}

} // namespace

u64 name_hash(std::string_view name) {
    return u64{hash_for(for_high_hash, name)} << 32 | hash_for(for_low_hash, name);
}

u32 first_slot(std::string_view name, u32 slots) {
    return hash_for(for_slot, name) & (slots - 1);
}

u32 key_of(std::string_view name) {
    return hash_for(for_key, name);
}

void encrypt(std::span<u8> bytes, u32 key) {
    apply_cipher(bytes, key, true);
}

void decrypt(std::span<u8> bytes, u32 key) {
    apply_cipher(bytes, key, false);
}

} // namespace farsight::mpq
