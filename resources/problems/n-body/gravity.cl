// mass * d / (|d|^2 + 0.01)^1.5, for the distance d. The softening keeps it finite, and makes a
// body's pull on itself 0. The fourth component is 0.
float4 pullOn(float4 body, float4 other) {
    const float4 d = (float4)(other.xyz - body.xyz, 0);
    const float inverse = rsqrt(d.x * d.x + d.y * d.y + d.z * d.z + 0.01f);
    return other.w * inverse * inverse * inverse * d;
}
