// The kernels run in this order: smooth, detect, paint.

// A pixel at which the brightness changes steeply.
typedef struct {
    int2 at;
    float strength; // the change in brightness across it, where white is 1
} edge;

// The colour in which edges are painted.
constant float4 ink = (float4)(1, 0, 0, 1);

// Beyond its border, a picture repeats its outermost pixels.
constant sampler_t clamped = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;

// A blur along one axis.
constant float weights[3] = {0.25f, 0.5f, 0.25f};

static int2 this_pixel(void) { return (int2)(get_global_id(0), get_global_id(1)); }

// Gives the brightness of each pixel, blurred so that noise makes no edges.
// The launch may be larger than the picture.
kernel void smooth(read_only image2d_t picture, write_only image2d_t brightness) {
    int2 at = this_pixel();
    if (any(at >= get_image_dim(picture)))
        return;
    float4 sum = 0;
    for (int y = -1; y <= 1; y++)
        for (int x = -1; x <= 1; x++)
            sum += weights[x + 1] * weights[y + 1] * read_imagef(picture, clamped, at + (int2)(x, y));
    write_imagef(brightness, at, dot(sum.rgb, (float3)(0.2126f, 0.7152f, 0.0722f)));
}

// Sends each edge that is stronger than the threshold. The pipe must have room for every pixel.
// The launch may be larger than the picture.
kernel void detect(read_only image2d_t brightness, float threshold, write_only pipe edge edges) {
    int2 at = this_pixel();
    if (any(at >= get_image_dim(brightness)))
        return;
    float2 slope = (float2)(
        read_imagef(brightness, clamped, at + (int2)(1, 0)).x - read_imagef(brightness, clamped, at - (int2)(1, 0)).x,
        read_imagef(brightness, clamped, at + (int2)(0, 1)).x - read_imagef(brightness, clamped, at - (int2)(0, 1)).x);
    edge found = {at, length(slope)};
    if (found.strength > threshold)
        write_pipe(edges, &found);
}

// Paints one edge for each work-item.
kernel void paint(read_only pipe edge edges, write_only image2d_t canvas) {
    edge next;
    if (read_pipe(edges, &next) == 0)
        write_imagef(canvas, next.at, ink);
}
