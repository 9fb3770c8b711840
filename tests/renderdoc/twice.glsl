float twice(float v) {
    float doubled = v * 2.0;
    return doubled;
}
