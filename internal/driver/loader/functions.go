package loader

// A function is an entry point of the OpenCL API.
type function uint8

const (
	clGetPlatformIDs function = iota
	clGetPlatformInfo
	clGetExtensionFunctionAddressForPlatform
	clGetDeviceIDs
	clGetDeviceInfo
	clCreateContext
	clReleaseContext
	clCreateCommandQueue
	clReleaseCommandQueue
	clFlush
	clFinish
	clCreateBuffer
	clCreateSubBuffer
	clCreateImage
	clCreatePipe
	clGetMemObjectInfo
	clGetImageInfo
	clGetSupportedImageFormats
	clReleaseMemObject
	clCreateSampler
	clReleaseSampler
	clSVMAlloc
	clSVMFree
	clCreateProgramWithSource
	clCreateProgramWithIL
	clCreateProgramWithBinary
	clBuildProgram
	clCompileProgram
	clGetProgramInfo
	clGetProgramBuildInfo
	clReleaseProgram
	clCreateKernel
	clGetKernelInfo
	clGetKernelArgInfo
	clGetKernelWorkGroupInfo
	clSetKernelArg
	clSetKernelArgSVMPointer
	clSetKernelExecInfo
	clReleaseKernel
	clSetEventCallback
	clSetMemObjectDestructorCallback
	clWaitForEvents
	clGetEventInfo
	clGetEventProfilingInfo
	clReleaseEvent
	clEnqueueNDRangeKernel
	clEnqueueMarkerWithWaitList
	clEnqueueBarrierWithWaitList
	clEnqueueReadBuffer
	clEnqueueWriteBuffer
	clEnqueueCopyBuffer
	clEnqueueFillBuffer
	clEnqueueReadBufferRect
	clEnqueueWriteBufferRect
	clEnqueueCopyBufferRect
	clEnqueueMapBuffer
	clEnqueueUnmapMemObject
	clEnqueueReadImage
	clEnqueueWriteImage
	clEnqueueCopyImage
	clEnqueueFillImage
	clEnqueueMapImage
	clEnqueueSVMMemcpy
	clEnqueueSVMMemFill
	clEnqueueSVMMap
	clEnqueueSVMUnmap
	functionCount
)

var functionNames = [functionCount]string{
	clGetPlatformIDs:                         "clGetPlatformIDs",
	clGetPlatformInfo:                        "clGetPlatformInfo",
	clGetExtensionFunctionAddressForPlatform: "clGetExtensionFunctionAddressForPlatform",
	clGetDeviceIDs:                           "clGetDeviceIDs",
	clGetDeviceInfo:                          "clGetDeviceInfo",
	clCreateContext:                          "clCreateContext",
	clReleaseContext:                         "clReleaseContext",
	clCreateCommandQueue:                     "clCreateCommandQueue",
	clReleaseCommandQueue:                    "clReleaseCommandQueue",
	clFlush:                                  "clFlush",
	clFinish:                                 "clFinish",
	clCreateBuffer:                           "clCreateBuffer",
	clCreateSubBuffer:                        "clCreateSubBuffer",
	clCreateImage:                            "clCreateImage",
	clCreatePipe:                             "clCreatePipe",
	clGetMemObjectInfo:                       "clGetMemObjectInfo",
	clGetImageInfo:                           "clGetImageInfo",
	clGetSupportedImageFormats:               "clGetSupportedImageFormats",
	clReleaseMemObject:                       "clReleaseMemObject",
	clCreateSampler:                          "clCreateSampler",
	clReleaseSampler:                         "clReleaseSampler",
	clSVMAlloc:                               "clSVMAlloc",
	clSVMFree:                                "clSVMFree",
	clCreateProgramWithSource:                "clCreateProgramWithSource",
	clCreateProgramWithIL:                    "clCreateProgramWithIL",
	clCreateProgramWithBinary:                "clCreateProgramWithBinary",
	clBuildProgram:                           "clBuildProgram",
	clCompileProgram:                         "clCompileProgram",
	clGetProgramInfo:                         "clGetProgramInfo",
	clGetProgramBuildInfo:                    "clGetProgramBuildInfo",
	clReleaseProgram:                         "clReleaseProgram",
	clCreateKernel:                           "clCreateKernel",
	clGetKernelInfo:                          "clGetKernelInfo",
	clGetKernelArgInfo:                       "clGetKernelArgInfo",
	clGetKernelWorkGroupInfo:                 "clGetKernelWorkGroupInfo",
	clSetKernelArg:                           "clSetKernelArg",
	clSetKernelArgSVMPointer:                 "clSetKernelArgSVMPointer",
	clSetKernelExecInfo:                      "clSetKernelExecInfo",
	clReleaseKernel:                          "clReleaseKernel",
	clSetMemObjectDestructorCallback:         "clSetMemObjectDestructorCallback",
	clSetEventCallback:                       "clSetEventCallback",
	clWaitForEvents:                          "clWaitForEvents",
	clGetEventInfo:                           "clGetEventInfo",
	clGetEventProfilingInfo:                  "clGetEventProfilingInfo",
	clReleaseEvent:                           "clReleaseEvent",
	clEnqueueNDRangeKernel:                   "clEnqueueNDRangeKernel",
	clEnqueueMarkerWithWaitList:              "clEnqueueMarkerWithWaitList",
	clEnqueueBarrierWithWaitList:             "clEnqueueBarrierWithWaitList",
	clEnqueueReadBuffer:                      "clEnqueueReadBuffer",
	clEnqueueWriteBuffer:                     "clEnqueueWriteBuffer",
	clEnqueueCopyBuffer:                      "clEnqueueCopyBuffer",
	clEnqueueFillBuffer:                      "clEnqueueFillBuffer",
	clEnqueueReadBufferRect:                  "clEnqueueReadBufferRect",
	clEnqueueWriteBufferRect:                 "clEnqueueWriteBufferRect",
	clEnqueueCopyBufferRect:                  "clEnqueueCopyBufferRect",
	clEnqueueMapBuffer:                       "clEnqueueMapBuffer",
	clEnqueueUnmapMemObject:                  "clEnqueueUnmapMemObject",
	clEnqueueReadImage:                       "clEnqueueReadImage",
	clEnqueueWriteImage:                      "clEnqueueWriteImage",
	clEnqueueCopyImage:                       "clEnqueueCopyImage",
	clEnqueueFillImage:                       "clEnqueueFillImage",
	clEnqueueMapImage:                        "clEnqueueMapImage",
	clEnqueueSVMMemcpy:                       "clEnqueueSVMMemcpy",
	clEnqueueSVMMemFill:                      "clEnqueueSVMMemFill",
	clEnqueueSVMMap:                          "clEnqueueSVMMap",
	clEnqueueSVMUnmap:                        "clEnqueueSVMUnmap",
}
