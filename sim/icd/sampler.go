//go:build linux

package main

// #include "icd.h"
import "C"

import (
	"maps"
	"unsafe"

	"github.com/oclcc/oclcc/internal/capi"
	"github.com/oclcc/oclcc/internal/driver"
)

type sampler struct {
	object
	impl       driver.Sampler
	normalized C.cl_bool
	addressing C.cl_addressing_mode
	filter     C.cl_filter_mode
	properties []C.cl_sampler_properties
}

func (*sampler) invalid() C.cl_int { return C.CL_INVALID_SAMPLER }

func (c *call) newSampler(s *sampler, handle C.cl_context, status *C.cl_int) C.cl_sampler {
	ctx := find[context](c, handle)
	if c.refuse(s.normalized > C.CL_TRUE || s.filter != C.CL_FILTER_NEAREST && s.filter != C.CL_FILTER_LINEAR, C.CL_INVALID_VALUE); c.ok() {
		var err error
		s.impl, err = ctx.impl.NewSampler(driver.SamplerSpec{
			Normalized: s.normalized == C.CL_TRUE, Linear: s.filter == C.CL_FILTER_LINEAR, Addressing: driver.Addressing(s.addressing - C.CL_ADDRESS_NONE),
		})
		c.fail(err)
	}
	return C.cl_sampler(publish(c, s, ctx, status))
}

//export goCreateSampler
func goCreateSampler(handle C.cl_context, normalized C.cl_bool, addressing C.cl_addressing_mode, filter C.cl_filter_mode, status *C.cl_int) C.cl_sampler {
	return new(call).newSampler(&sampler{normalized: normalized, addressing: addressing, filter: filter}, handle, status)
}

//export goCreateSamplerWithProperties
func goCreateSamplerWithProperties(handle C.cl_context, given *C.cl_sampler_properties, status *C.cl_int) C.cl_sampler {
	var c call
	asGiven, chosen := properties(&c, given, C.CL_INVALID_VALUE, C.CL_SAMPLER_NORMALIZED_COORDS, C.CL_SAMPLER_ADDRESSING_MODE, C.CL_SAMPLER_FILTER_MODE)
	values := map[C.cl_sampler_properties]C.cl_sampler_properties{
		C.CL_SAMPLER_NORMALIZED_COORDS: C.CL_TRUE, C.CL_SAMPLER_ADDRESSING_MODE: C.CL_ADDRESS_CLAMP, C.CL_SAMPLER_FILTER_MODE: C.CL_FILTER_NEAREST,
	}
	maps.Copy(values, chosen)
	return c.newSampler(&sampler{
		normalized: C.cl_bool(values[C.CL_SAMPLER_NORMALIZED_COORDS]),
		addressing: C.cl_addressing_mode(values[C.CL_SAMPLER_ADDRESSING_MODE]),
		filter:     C.cl_filter_mode(values[C.CL_SAMPLER_FILTER_MODE]),
		properties: asGiven,
	}, handle, status)
}

//export goRetainSampler
func goRetainSampler(handle C.cl_sampler) C.cl_int { return retain[sampler](handle) }

//export goReleaseSampler
func goReleaseSampler(handle C.cl_sampler) C.cl_int { return release[sampler](handle) }

//export goGetSamplerInfo
func goGetSamplerInfo(handle C.cl_sampler, name C.cl_sampler_info, size C.size_t, value unsafe.Pointer, needed *C.size_t) C.cl_int {
	var c call
	s := find[sampler](&c, handle)
	return c.reply(size, value, needed, func() []byte {
		switch name {
		case C.CL_SAMPLER_REFERENCE_COUNT:
			return s.referenceCount()
		case C.CL_SAMPLER_CONTEXT:
			return s.context.asAnswer()
		case C.CL_SAMPLER_NORMALIZED_COORDS:
			return capi.Values(s.normalized)
		case C.CL_SAMPLER_ADDRESSING_MODE:
			return capi.Values(s.addressing)
		case C.CL_SAMPLER_FILTER_MODE:
			return capi.Values(s.filter)
		case C.CL_SAMPLER_PROPERTIES:
			return capi.Values(s.properties...)
		}
		return nil
	})
}
