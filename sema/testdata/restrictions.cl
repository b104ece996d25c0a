// Restrictions of the specification that hold for every output, and in functions that no kernel reaches.
constant int orders[] = {memory_order_relaxed, 1};

void values(global atomic_int *a, int x, write_only pipe int p, image2d_t image, float f, int4 v)
{
	atomic_store_explicit(a, 1, 77); // error: 77 is not a memory_order
	atomic_load_explicit(a, orders[1]); // error: 1 is not a memory_order
	atomic_compare_exchange_weak_explicit(a, &x, 1, memory_order_relaxed, -1); // error: -1 is not a memory_order
	atomic_load_explicit(a, orders[0], 5); // error: 5 is not a memory_scope
	atomic_load_explicit(a, x, x);
	atomic_work_item_fence(CLK_LOCAL_MEM_FENCE, 6, memory_scope_work_group); // error: 6 is not a memory_order
	sub_group_barrier(0, 9); // error: 9 is not a memory_scope
	sub_group_clustered_reduce_add(x, x); // error: must be a constant power of two
	sub_group_clustered_reduce_logical_or(x, 0); // error: must be a constant power of two
	sub_group_clustered_rotate(x, 1, 3); // error: must be a constant power of two
	sub_group_clustered_rotate(x, x, orders[1]);
	read_imagef(image, CLK_ADDRESS_MIRRORED_REPEAT | CLK_ADDRESS_CLAMP, v.xy); // error: more than one addressing mode
	reserve_write_pipe(p, f); // error: expects 'uint' as argument 2
	x = f ? 1 : 2; // error: cannot have the floating type 'float'
	x = 1[v]; // error: only an array, a pointer or a vector can be indexed
	v = convert_int4(x); // error: needs a vector of 4
	get_image_width((x, image)); // error: an image cannot be an operand
	x = _Generic(x, int: 1, signed: 2); // error: already has this choice
}
