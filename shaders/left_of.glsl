vec2 left_of(vec2 direction) {
    return vec2(-direction.y, direction.x);
}
