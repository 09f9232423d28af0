<doxygenlayout version="1.0">
  <navindex>
    <tab type="mainpage" visible="yes" title=""/>
    <tab type="pages" visible="yes" title="" intro=""/>
    <tab type="examples" visible="yes" title="Examples" intro="These programs are in examples/."/>
    <tab type="filelist" visible="yes" title="Reference" intro="One header for each topic; mtgqst.h includes those for C."/>
    <tab type="classlist" visible="yes" title="Structs and classes" intro=""/>
    <tab type="globals" visible="yes" title="Index" intro=""/>
  </navindex>
</doxygenlayout>
